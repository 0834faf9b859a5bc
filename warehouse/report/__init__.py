"""The gene card and the HTML report."""
