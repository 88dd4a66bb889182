"""The figures of the Thermodynamics page."""
