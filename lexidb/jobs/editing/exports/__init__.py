"""An export that comes back: what it held, which cells differ, and what those edits mean."""
