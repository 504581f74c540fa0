"""The runs that score words and find their sets."""
