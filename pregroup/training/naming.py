"""The names of an encoder's parameters, such as "chase VERB s(subject=n,object=n)/core/0", and back."""

import re
from urllib.parse import unquote

from pregroup.semantics.model import Box

_KEY = re.compile(r"([^ ]*) ([^ ]*) ([^(]*)\(((?:[^=,)]*=[^=,)]*,?)*)\)/.*", re.DOTALL)


def escaped(text: str, marks: str = "") -> str:
    """As in a URL. PyTorch allows no dot in a name."""
    return re.sub(f"[%.{marks}]", lambda match: f"%{ord(match[0]):02X}", text)


def key_of(box: Box, name: str) -> str:
    def field(text: str) -> str:
        return escaped(text, " (),=")

    inputs = ",".join(
        f"{field(role)}={field(atom)}" for role, atom in zip(box.roles, box.inputs, strict=True)
    )
    return (
        f"{field(box.lemma)} {field(box.tag)} {','.join(map(field, box.outputs))}({inputs})/{escaped(name)}"
    )


def box_in(key: str) -> Box | None:
    if not (match := _KEY.fullmatch(key)):
        return None
    lemma, tag, outputs, inputs = match.groups()
    slots = [[*map(unquote, slot.split("=", 1))] for slot in inputs.split(",") if slot]
    atoms = tuple(unquote(atom) for atom in outputs.split(",") if atom)
    return Box(
        unquote(lemma),
        unquote(tag),
        atoms,
        tuple(atom for _, atom in slots),
        tuple(role for role, _ in slots),
    )
