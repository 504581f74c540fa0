"""What ships or is trained: the general matrix, the aligners and a network for each round."""
