"""Fitting the model to judged lists."""
