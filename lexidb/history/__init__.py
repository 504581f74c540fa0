"""What follows from the words and their sets: who is related to whom."""
