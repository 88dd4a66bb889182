"""What a picture of a world shows, as arrays, for both Plotly and Matplotlib to draw."""
