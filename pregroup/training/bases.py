"""The model that training began from, as data that a trained model can store."""

from __future__ import annotations

from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.semantics.ansatze import ansatz
from pregroup.semantics.imported import imported_model
from pregroup.semantics.model import Model
from pregroup.semantics.random import RandomModel
from pregroup.semantics.registry import COMPOSITIONS, check_composition, shipped_name


def described(model: Model) -> Lexicon:
    """The arrays of the model's lexicon, if it has one, with settings that say which model it is."""
    # A subclass of a model that says how to make it again is another model.
    own, lexicon = vars(type(model)).get("stored_settings"), getattr(model, "lexicon", None)
    if not isinstance(lexicon, Lexicon) or (own and not lexicon.words):
        lexicon = Lexicon({}, {}, {})
    settings = {name: value for name, value in lexicon.settings.items() if name != "composition"}
    if own:
        settings |= own(model)
    elif name := shipped_name(model):
        settings["composition"] = name
    else:
        settings["class"] = f"{type(model).__module__}:{type(model).__qualname__}"
    return Lexicon(lexicon.arrays, lexicon.tables, settings)


def base_of(start: Lexicon, given: Model | str | None = None) -> Model:
    """The model that `start` describes. A user's class must be `given`, since a file must not run code."""
    settings = start.settings
    if isinstance(given, Model):
        return given
    if "class" in settings:
        if given is None:
            raise PregroupError(
                f"it was trained from {settings['class']!r}, and a stored model imports nothing by itself:"
                " if you trust that code, name it with --model package.module:Class,"
                " or give Model.load that name or the model as its second argument"
            )
        return imported_model(given, lambda: start, is_given=False)
    if "ansatz" in settings:
        return ansatz(**settings["ansatz"], lexicon=start if start.arrays else None)
    if "random" in settings:
        return RandomModel(settings["random"]["dimensions"], settings["random"]["seed"])
    check_composition(settings["composition"])
    return COMPOSITIONS[settings["composition"]](start)
