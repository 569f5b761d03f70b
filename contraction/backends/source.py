"""A program as the source of a Python function that needs nothing but NumPy."""

from __future__ import annotations

import keyword
import unicodedata
from collections.abc import Iterable

from contraction.errors import ContractionError
from contraction.program import Program


def to_source(program: Program, name: str = "contract", about: str = "") -> str:
    """A module that defines `name`, a function of `program.arrays` whose docstring is `about`.

    Names and `about` appear only as plain identifiers and string literals, so none of them can be code.
    """
    if not name.isidentifier() or keyword.iskeyword(name) or name == "np":
        raise ContractionError(f"{name!r} cannot be the name of a function")
    results = [f"t{number}" for number in range(1, len(program.steps) + 1)]
    parameters = _identifiers(program.array_names, taken={"np", *results})
    values = parameters + results
    lines = ["import numpy as np", "", "", f"def {name}("]
    for parameter, label, shape in zip(parameters, program.array_names, program.plan.shapes, strict=False):
        lines.append(f"    {parameter},  # {label!r}, shape {shape}")
    lines += ["):", *([f"    {about!r}"] if about else [])]
    for result, step, dead in zip(results, program.steps, program.plan.last_uses, strict=True):
        inputs = [values[value] for value in step.inputs]
        if step.kind == "add":
            value = " + ".join(inputs)
        elif len(inputs) == 1:
            # einsum may give a view of its one operand.
            value = f'np.array(np.einsum("{step.equation}", {inputs[0]}))'
        else:
            value = f'np.einsum("{step.equation}", {", ".join(inputs)}, optimize=True)'
        lines.append(f"    {result} = {value}")
        # Freeing vectors would only lengthen the text.
        large = [values[old] for old in dead if old >= len(parameters) and len(program.plan.shapes[old]) > 1]
        if large and result != results[-1]:
            lines.append(f"    del {', '.join(large)}")
    return "\n".join([*lines, f"    return {results[-1]}", ""])


def _identifiers(labels: Iterable[str], taken: set[str]) -> list[str]:
    identifiers = []
    for label in labels:
        # Python reads identifiers in this normal form, so two that differ only outside it would clash.
        letters = (letter if f"a{letter}".isidentifier() else "_" for letter in label.lower()[:40])
        stem = unicodedata.normalize("NFKC", "".join(letters)).strip("_")
        if not stem.isidentifier():
            stem = f"x{stem}" if f"x{stem}".isidentifier() else "x"
        identifier, number = stem, 1
        while identifier in taken or keyword.iskeyword(identifier):
            identifier = f"{stem}_{(number := number + 1)}"
        taken.add(identifier)
        identifiers.append(identifier)
    return identifiers
