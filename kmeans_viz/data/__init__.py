"""Data sets: generated, read from files, projected into the cube and written back."""
