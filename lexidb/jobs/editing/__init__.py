"""Changing a dataset, a revision at a time: by an edited file, directly, or back again."""
