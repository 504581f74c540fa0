"""What groups of languages have changed in common, and where that stands in their tree."""
