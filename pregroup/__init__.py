"""A compiler from sentences to tensor contractions, by way of pregroup grammar."""

import importlib
import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

# ONNX Runtime stores a device id and uploads events unless this is set before anything imports it: its own
# call to stop that comes too late. Hugging Face's client, which fetches teachers, reports its caller, and
# transformers asks a service to convert a model that has older weights.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")

if TYPE_CHECKING:
    from pregroup.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Everything loads at first use, so that a command or a worker pays only for what it needs."""
        if name.isidentifier() and not name.startswith("_") and find_spec(f"pregroup.{name}"):
            return importlib.import_module(f"pregroup.{name}")
        api = importlib.import_module("pregroup.api")
        globals().update({each: getattr(api, each) for each in (*api.__all__, "__all__")})
        if name not in globals():
            raise AttributeError(f"module 'pregroup' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
