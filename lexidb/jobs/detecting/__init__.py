"""Training, and the runs that score words and find their sets."""
