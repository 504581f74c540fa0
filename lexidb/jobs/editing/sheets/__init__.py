"""A user's own sheet that comes back."""
