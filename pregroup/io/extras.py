"""Importing the optional dependencies."""

import importlib
from types import ModuleType

from pregroup.errors import SetupError


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or say how to install the `extra` that brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise SetupError(
            f'this needs {module}: run pip install ".[{extra}]" in your clone of pregroup'
        ) from error
