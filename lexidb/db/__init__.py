"""Engine, tables, migration and queries."""
