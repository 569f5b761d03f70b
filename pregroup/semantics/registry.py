"""The compositions that a lexicon can be loaded under, by name."""

from __future__ import annotations

import os
import pkgutil
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.io.upward import above
from pregroup.semantics.imported import imported_model
from pregroup.semantics.model import Model

STARTER = Path(__file__).parent.parent / "starter"
#: The lexicons that come with the package, by name.
SHIPPED = {"roles": STARTER / "roles", "starter": STARTER}
_OF_ROLES = ("roles", "topics")


def _deferred(name: str) -> Callable[[Lexicon], Model]:
    return partial(_made, f"pregroup.semantics.{name}")


def _made(path: str, lexicon: Lexicon) -> Model:
    return pkgutil.resolve_name(path)(lexicon)


#: Add an entry to make a model of your own available to `Model.load` and to experiments.
COMPOSITIONS: dict[str, Callable[[Lexicon], Model]] = {
    "roles": _deferred("roles.model:RolesModel"),
    "topics": _deferred("roles.model:TopicsModel"),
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
}


def shipped_name(model: Model) -> str | None:
    """The name of a model's composition, unless its class is a user's own."""
    path = f"{type(model).__module__}:{type(model).__qualname__}"
    return next((name for name, maker in COMPOSITIONS.items() if getattr(maker, "args", ()) == (path,)), None)


def check_composition(name: str) -> None:
    if name not in COMPOSITIONS:
        raise PregroupError(f"there is no model named {name!r}: choose from {', '.join(COMPOSITIONS)}")


def load_lexicon(folder: str | os.PathLike[str] | None, composition: str | None = None) -> Lexicon:
    """A folder's lexicon, or a shipped one by name, unless a folder has that name.

    None is "roles" for the models that read that one, the default among them, and else "starter".
    """
    if folder is None:
        folder = SHIPPED["roles" if composition in (None, *_OF_ROLES) else "starter"]
    elif os.fspath(folder) in SHIPPED and not Path(folder).is_dir():
        folder = SHIPPED["roles" if composition in _OF_ROLES else os.fspath(folder)]
    lexicon = Lexicon.load(folder)
    if composition_of(lexicon) == "checkpoint":
        raise PregroupError(
            f"{folder} is a checkpoint of training, not a model: "
            "repeat that run of pregroup train, and use the folder of its --out"
        )
    return lexicon


def composition_of(lexicon: Lexicon) -> str:
    return str(lexicon.settings.get("composition", "copy-subject"))


def load_model(folder: Lexicon | str | os.PathLike[str] | None, composition: str | Model | None) -> Model:
    is_users = isinstance(composition, Model) or ":" in (composition or "")
    if isinstance(composition, str) and is_users and folder is None:
        return imported_model(composition, lambda: load_lexicon("starter"), is_given=False)
    lexicon = (
        folder
        if isinstance(folder, Lexicon)
        else load_lexicon(folder, composition if isinstance(composition, str) else None)
    )
    own = composition_of(lexicon)
    if own == "trained":
        return above("trained").loaded(lexicon, None if composition == own else composition)
    if isinstance(composition, Model):
        raise PregroupError(
            "only a trained model's folder is loaded on to a model: give a composition's name"
        )
    if composition and is_users:
        return imported_model(composition, lambda: lexicon, is_given=True)
    if composition is None and own not in COMPOSITIONS:
        raise PregroupError(f"{folder} asks for the model {own!r}, which this release does not have")
    name = own if composition is None else composition
    check_composition(name)
    return COMPOSITIONS[name](lexicon)


@cache
def starter_model() -> Model:
    return load_model(None, None)
