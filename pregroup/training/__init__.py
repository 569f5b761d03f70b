"""Training word tensors on a task. Only `train` itself needs PyTorch."""

from pregroup.training.api import train
from pregroup.training.model import Epoch, TrainedModel

__all__ = ["Epoch", "TrainedModel", "train"]
