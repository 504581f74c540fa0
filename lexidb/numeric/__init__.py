"""The vector layer and the small networks."""
