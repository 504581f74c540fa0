"""Exports and the report."""
