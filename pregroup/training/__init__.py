"""Training word tensors on a task. Only `train` itself and `Encoder` need PyTorch."""

from importlib.util import find_spec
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
    if not find_spec("torch"):  # It is refused when it is called, so that `import *` needs no PyTorch.
        return lambda *_, **__: require("torch", "train")
    from pregroup.training.encoder import Encoder

    return Encoder
