"""Cognate detection for historical linguists."""
