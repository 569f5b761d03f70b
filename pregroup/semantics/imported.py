"""A user's own model, named as package.module:Class. A name that a stored file gives never comes here."""

from __future__ import annotations

import inspect
import os
import pkgutil
import sys
from collections.abc import Callable

from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.semantics.model import Model


def imported_model(name: str, lexicon: Callable[[], Lexicon], is_given: bool) -> Model:
    """The model that is named, or that the named class or function makes.

    That gets the lexicon if one `is_given`, or if it has an argument with no default.
    """
    # A console script, unlike `python`, does not look in the working folder.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise PregroupError(f"cannot import the model {name!r}, as package.module:Class: {error}") from None
    is_maker = issubclass(found, Model) if isinstance(found, type) else inspect.isfunction(found)
    if is_maker:
        signature = inspect.signature(found)
        counts = [count for count in ((1,) if is_given else (0, 1)) if _takes(signature, count)]
        if not counts:
            wanted = "a lexicon alone" if is_given else "no argument, or a lexicon alone"
            raise PregroupError(
                f"{name}{signature} cannot be called with {wanted}: name a function or an object that can"
            )
        found = found(*[lexicon() for _ in range(counts[0])])
    elif is_given and isinstance(found, Model):
        raise PregroupError(f"{name} is a model already, and takes no lexicon")
    if not isinstance(found, Model):
        raise PregroupError(f"{name} is no pregroup.Model, and makes none")
    return found


def _takes(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*[None] * count)
    except TypeError:
        return False
    return True
