"""Functions from a table to a Plotly figure, and the case report."""
