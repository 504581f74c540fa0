"""Listing, querying and deleting what is stored."""
