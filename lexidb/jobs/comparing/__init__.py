"""The comparative method: predicted words and proto-forms."""
