"""The compositions that a lexicon can be loaded under, by name."""

from __future__ import annotations

import os
import pkgutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.semantics.model import Model

STARTER = Path(__file__).parent.parent / "starter"


def _deferred(name: str) -> Callable[[Lexicon], Model]:
    return lambda lexicon: pkgutil.resolve_name(f"pregroup.semantics.{name}")(lexicon)


#: Add an entry to make a model of your own available to `Model.load` and to experiments.
COMPOSITIONS: dict[str, Callable[[Lexicon], Model]] = {
    "affine": _deferred("affine:AffineModel"),
    "relational": _deferred("relational:Relational"),
    "kronecker": _deferred("relational:Kronecker"),
    "copy-subject": _deferred("counting:CopySubject"),
    "copy-object": _deferred("counting:CopyObject"),
    "regression": _deferred("counting:Regression"),
    "frobenius-sum": _deferred("frobenius:FrobeniusSum"),
    "frobenius-product": _deferred("frobenius:FrobeniusProduct"),
    "frobenius-outer": _deferred("frobenius:FrobeniusOuter"),
    "verb": _deferred("mixtures:VerbOnly"),
    "add": _deferred("mixtures:Add"),
    "multiply": _deferred("mixtures:Multiply"),
    "kintsch": _deferred("mixtures:Kintsch"),
    "trained": _deferred("trained:restored"),
}


def load_model(folder: str | os.PathLike[str] | None, composition: str | None) -> Model:
    if composition is not None and composition not in COMPOSITIONS:
        raise PregroupError(f"there is no model named {composition!r}: choose from {', '.join(COMPOSITIONS)}")
    lexicon = Lexicon.load(STARTER if folder is None else folder)
    name = composition or lexicon.settings.get("composition", "copy-subject")
    if name not in COMPOSITIONS:
        raise PregroupError(f"{folder} asks for the model {name!r}, which this release does not have")
    return COMPOSITIONS[name](lexicon)


@cache
def starter_model() -> Model:
    return load_model(None, None)
