"""Measurements of lexidb beside its peers. docs/benchmarks.md has the results."""
