"""The Behaviour page's calculations. Whatever depends on recorded paths is a private job.

`cogeo_core.behaviour` needs pandas, which is slow to import, so each job imports it as it runs.
"""
