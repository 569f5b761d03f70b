"""Gradient descent that a kill does not lose: the one loop and the one checkpoint of all that learns."""
