"""The Dash application, and the route through which panels are updated."""
