"""A batch of networks as a PyTorch module."""

from contraction.backends.torch import TorchBatch

__all__ = ["TorchBatch"]
