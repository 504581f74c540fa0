"""Words that nobody has recorded: the reflexes that a language lacks, and proto-forms."""
