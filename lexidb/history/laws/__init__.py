"""Sound laws: their notation, how they apply to words, and how they are found."""
