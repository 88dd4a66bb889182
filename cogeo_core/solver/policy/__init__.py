"""The best policy under one prior, and its Jacobian."""
