"""Models: what a diagram means as a tensor network."""
