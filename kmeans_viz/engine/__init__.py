"""The algorithm and its scores, in NumPy alone."""
