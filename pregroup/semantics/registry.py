"""The compositions that a lexicon can be loaded under, by name."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.counting import CopyObject, CopySubject, Regression
from pregroup.semantics.frobenius import FrobeniusOuter, FrobeniusProduct, FrobeniusSum
from pregroup.semantics.imported import imported_model
from pregroup.semantics.mixtures import Add, Kintsch, Multiply, VerbOnly
from pregroup.semantics.model import Model
from pregroup.semantics.relational import Kronecker, Relational
from pregroup.semantics.roles.gated import GatedRoles, GatedTopics
from pregroup.semantics.roles.model import LexicalFunction, RolesModel, TopicsModel, WideModel

STARTER = Path(__file__).parent.parent / "starter"
#: The names of the lexicon that comes with the package.
SHIPPED = ("roles", "starter")


def _roles(lexicon: Lexicon) -> Model:
    return GatedRoles(lexicon) if "gates/offsets" in lexicon.arrays else RolesModel(lexicon)


def _topics(lexicon: Lexicon) -> Model:
    return GatedTopics(lexicon) if "gates/offsets" in lexicon.arrays else TopicsModel(lexicon)


#: Add an entry to make a model of your own available to `Model.load` and to experiments.
COMPOSITIONS: dict[str, Callable[[Lexicon], Model]] = {
    "roles": _roles,
    "topics": _topics,
    "roles-wide": WideModel,
    "lexical-function": LexicalFunction,
    "affine": AffineModel,
    "relational": Relational,
    "kronecker": Kronecker,
    "copy-subject": CopySubject,
    "copy-object": CopyObject,
    "regression": Regression,
    "frobenius-sum": FrobeniusSum,
    "frobenius-product": FrobeniusProduct,
    "frobenius-outer": FrobeniusOuter,
    "verb": VerbOnly,
    "add": Add,
    "multiply": Multiply,
    "kintsch": Kintsch,
}
_SHIPPED_NAMES = {made: name for name, made in COMPOSITIONS.items()}
_SHIPPED_NAMES |= {RolesModel: "roles", GatedRoles: "roles", TopicsModel: "topics", GatedTopics: "topics"}


def shipped_name(model: Model) -> str | None:
    """The name of a model's composition, unless its class is a user's own."""
    return _SHIPPED_NAMES.get(type(model))


def check_composition(name: str) -> None:
    if name not in COMPOSITIONS:
        raise PregroupError(f"there is no model named {name!r}: choose from {', '.join(COMPOSITIONS)}")


def load_lexicon(folder: str | os.PathLike[str] | None = None) -> Lexicon:
    """A folder's lexicon, or the shipped one: for None, or for one of its names that no folder has."""
    if folder is None or (os.fspath(folder) in SHIPPED and not Path(folder).is_dir()):
        folder = STARTER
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
        return imported_model(composition, load_lexicon, is_given=False)
    lexicon = folder if isinstance(folder, Lexicon) else load_lexicon(folder)
    own = composition_of(lexicon)
    if own == "trained":
        from pregroup.training.model import loaded

        return loaded(lexicon, None if composition == own else composition)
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
