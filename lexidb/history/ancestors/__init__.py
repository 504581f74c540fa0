"""Proto-phonemes and proto-forms."""
