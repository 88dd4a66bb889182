"""What the dashboard teaches, kept as data files: the glossary, the gallery and the lessons.

Every card imports this package for the glossary, so it imports nothing else.
"""

from .terms import Term, glossary

__all__ = ["Term", "glossary"]
