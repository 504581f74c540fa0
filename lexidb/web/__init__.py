"""The workbench's server. It calls only `lexidb.api`, and docs/workbench.md describes it."""
