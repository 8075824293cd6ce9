"""Charts as SVG text. Their colours and type come from the style sheet."""
