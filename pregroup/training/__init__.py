"""Training word tensors on a task. Only `train` itself and `Encoder` need PyTorch."""

from typing import TYPE_CHECKING, Any

from pregroup.io.extras import require
from pregroup.training.api import train
from pregroup.training.baseline import baselines
from pregroup.training.model import Epoch, TrainedModel

if TYPE_CHECKING:
    from pregroup.training.encoder import Encoder

__all__ = ["Encoder", "Epoch", "TrainedModel", "baselines", "train"]


def __getattr__(name: str) -> Any:
    if name != "Encoder":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("torch", "train")
    from pregroup.training.encoder import Encoder

    return Encoder
