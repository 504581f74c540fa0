"""Plain records of word lists, models and changes, and the merging of changes."""
