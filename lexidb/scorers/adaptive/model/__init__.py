"""What ships or is trained: the general matrix, and the weights of aligners and networks."""
