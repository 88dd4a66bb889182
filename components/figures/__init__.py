"""Pure functions from results to Plotly figures. They work in a notebook as in the dashboard."""
