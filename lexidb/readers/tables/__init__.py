"""From the cells of a table, whose layout is known, to words."""
