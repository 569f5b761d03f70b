"""Diagrams to and from DisCoPy and lambeq, whose adjoints count as ours do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import matmul
from types import ModuleType
from typing import TYPE_CHECKING, Any

from contraction import Network, Program
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.interop.insides import lemma_layers, wired_layers
from pregroup.interop.layers import Layer, diagram_of, layers_of
from pregroup.io.extras import require
from pregroup.semantics.wordwise import is_wordwise

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pregroup.semantics import Model


def to_discopy(diagram: Diagram, wiring: bool = False, lemmas: bool = False) -> Any:
    """A `discopy.grammar.pregroup.Diagram` of words, swaps and cups. The options are `to_lambeq`'s.

    >>> print(to_discopy(pregroup.parse("Ann sleeps")).cod)
    s
    """
    peer = require("discopy.grammar.pregroup", "discopy")
    layers = _layers(diagram, wiring, lemmas)
    boxes = _boxes(layers, peer, lambda factor: peer.Ty(peer.Ob(*factor)), peer.Spider)
    return peer.Diagram.decode(peer.Ty(), list(boxes))


def to_lambeq(diagram: Diagram, wiring: bool = False, lemmas: bool = False) -> Any:
    """A `lambeq.backend.grammar.Diagram` of words, swaps and cups, ready for a rewriter or an ansatz.

    With `wiring`, function words are caps and spiders. With `lemmas` they are too, but the caps are pulled
    straight, and each box has its lemma for a name and its wires in the order of their roles.

    >>> active, passive = map(pregroup.parse, ["A dog bit Ann", "Ann was bitten by a dog"])
    >>> to_lambeq(active, lemmas=True) == to_lambeq(passive, lemmas=True)
    True
    >>> print(to_lambeq(pregroup.parse("Ann sleeps")).cod)
    s
    """
    peer = require("lambeq.backend.grammar", "lambeq")
    # Layer by layer, because create_pregroup_diagram silently rewires cups that cross.
    built = peer.Id()
    for box, offset in _boxes(
        _layers(diagram, wiring, lemmas),
        peer,
        lambda factor: peer.Ty(factor.atom, z=factor.z),
        lambda inputs, outputs, atom: peer.Spider(atom, inputs, outputs),
    ):
        built = built.then_at(box, offset)
    return built


def from_discopy(diagram: Any) -> Diagram:
    """Read a DisCoPy diagram of words, cups, caps and swaps. Each word gets a tensor of its whole type.

    >>> print(from_discopy(to_discopy(pregroup.parse("Ann sleeps"))))
    Ann[n]  sleeps[n.r s]  ≤  s
    """
    rigid, symmetric = (require(f"discopy.{module}", "discopy") for module in ("rigid", "symmetric"))
    if not isinstance(diagram, rigid.Diagram):
        raise PregroupError(f"expected a DisCoPy pregroup diagram, not a {type(diagram).__name__}")
    kinds = {"cup": rigid.Cup, "cap": rigid.Cap, "swap": symmetric.Swap}
    boxes = zip(diagram.boxes, diagram.offsets, strict=True)
    return _read(diagram, boxes, kinds, lambda type: type.inside)


def from_lambeq(diagram: Any) -> Diagram:
    """Read a lambeq diagram of words, cups, caps and swaps. Each word gets a tensor of its whole type.

    >>> print(from_lambeq(to_lambeq(pregroup.parse("Ann sleeps"))))
    Ann[n]  sleeps[n.r s]  ≤  s
    """
    peer = require("lambeq.backend.grammar", "lambeq")
    if not isinstance(diagram, peer.Diagram | peer.Box):
        raise PregroupError(f"expected a lambeq grammar diagram, not a {type(diagram).__name__}")
    kinds = {"cup": peer.Cup, "cap": peer.Cap, "swap": peer.Swap}
    boxes = ((layer.box, len(layer.left)) for layer in diagram.to_diagram().layers)
    return _read(diagram, boxes, kinds, iter)


def word_tensors(
    diagram: Diagram, model: Model, wiring: bool = False, lemmas: bool = False
) -> list[NDArray[Any]]:
    """Each word's whole tensor, with an axis for each of its wires, as DisCoPy and lambeq want it.

    With `wiring` or `lemmas`, the tensor of each word box of that export, in order.

    >>> [each.shape for each in word_tensors(pregroup.parse("Ann sleeps"), pregroup.Model.random(n=2, s=3))]
    [(2,), (2, 3)]
    """
    if wiring or lemmas:
        boxes = (layer.word for layer in _layers(diagram, wiring, lemmas) if layer.word)
        alone = (Diagram(box.text, (box,), (), tuple(range(len(box.type)))) for box in boxes)
        return [word_tensors(box, model)[0] for box in alone]
    network = model.interpret(diagram)
    if diagram.words and not is_wordwise(network, diagram):
        raise PregroupError(f"{type(model).__name__} mixes whole sentences, and gives no word a tensor")
    axes = [tuple(range(len(word.type))) for word in diagram.words]
    return [
        Program(Network((operand,), (wires,), wires, (word.text,))).evaluate()
        for word, operand, wires in zip(diagram.words, network.operands, axes, strict=False)
    ]


def _layers(diagram: Diagram, wiring: bool, lemmas: bool) -> Iterator[Layer]:
    return (lemma_layers if lemmas else wired_layers if wiring else layers_of)(diagram)


def _boxes(
    layers: Iterable[Layer],
    peer: ModuleType,
    ty: Callable[[SimpleType], Any],
    spider: Callable[..., Any],
) -> Iterator[tuple[Any, int]]:
    for layer in layers:
        factors = [ty(factor) for factor in layer.type]
        if layer.kind == "word":
            yield peer.Word(layer.text, reduce(matmul, factors, peer.Ty())), layer.offset
        elif layer.kind == "spider":
            yield spider(*layer.legs, *factors), layer.offset
        else:
            yield getattr(peer, layer.kind.title())(*factors), layer.offset


def _read(
    diagram: Any, boxes: Iterable[tuple[Any, int]], kinds: dict[str, type], factors: Callable[[Any], Any]
) -> Diagram:
    if len(diagram.dom):
        raise PregroupError(f"a sentence's diagram has no inputs, but this one takes {diagram.dom}")
    layers = []
    for box, offset in boxes:
        kind: Any = next((kind for kind, cls in kinds.items() if isinstance(box, cls)), "word")
        if kind == "word" and len(box.dom):
            raise PregroupError(
                f"the box {box.name!r} has inputs: only words, cups, caps and swaps can be read"
            )
        wires = factors(box.dom if len(box.dom) else box.cod)
        layers.append(Layer(kind, offset, Type(SimpleType(wire.name, wire.z) for wire in wires), box.name))
    return diagram_of(layers)
