"""Training word tensors on a task. Only `train` itself needs PyTorch."""

from pregroup.semantics.trained import Epoch, TrainedModel
from pregroup.training.api import train

__all__ = ["Epoch", "TrainedModel", "train"]
