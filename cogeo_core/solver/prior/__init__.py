"""The fixed point of the prior."""
