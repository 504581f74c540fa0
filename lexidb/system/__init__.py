"""The computer: its files, its cache, the parts that are installed, and its cores."""
