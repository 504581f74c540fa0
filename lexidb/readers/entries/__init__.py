"""What every format shares: from the entries of a file to words with segments."""
