"""The jobs: each loads from the database, computes, and stores."""
