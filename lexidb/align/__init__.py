"""Alignment scores, tracebacks and similarity measures."""
