"""The one way up. A convenience method, such as `diagram.draw()`, finds a later stage's module here.

It is loaded at the call, so no stage imports a later one, and none pays for one that it does not use.
"""

import importlib
from typing import Any

#: Every module that a convenience method reaches, by the name that it asks for.
MODULES = {
    "circuit storage": "pregroup.texts.storage",  # Circuit.to_json and the like
    "reducer": "pregroup.grammar.reduction.reducer",  # Type.__le__
    "storage": "pregroup.grammar.reduction.storage",  # Diagram.to_json, from_json, from_dict
    "rewriting": "pregroup.grammar.reduction.rewriting",  # Diagram @, >>, <<, substitute, rewrite
    "normal": "pregroup.grammar.reduction.normal",  # Diagram.normal_form
    "readings": "pregroup.grammar.definition.readings",  # Grammar.readings
    "generation": "pregroup.grammar.definition.generation",  # Grammar.generate
    "lexicalising": "pregroup.grammar.lexicalising",  # Grammar.lexicalised
    "random": "pregroup.semantics.random",  # Model.random
    "registry": "pregroup.semantics.registry",  # Model.load
    "trained": "pregroup.training.model",  # Model.load, of a trained model
    "drawing": "pregroup.drawing",  # Diagram.draw, Program.draw, Circuit.draw
    "interop": "pregroup.interop",  # Diagram.to_discopy, to_lambeq
    "algebra": "pregroup.interop.algebra",  # Program.to_sympy and the like
}


def above(name: str) -> Any:
    """The module that `MODULES` lists under a name."""
    return importlib.import_module(MODULES[name])
