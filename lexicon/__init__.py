"""Word tensors: counting, learning and storing them. This package knows nothing of trees."""
