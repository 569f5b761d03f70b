"""The default model: a sum of words, and of edges that each bind two heads where they stand.

| block of a wire | holds                                                                      |
|-----------------|----------------------------------------------------------------------------|
| constant        | 1                                                                          |
| meaning         | the words so far and, added to its last coordinates, the edges             |
| head            | the signature of the head word, with a share of its modifiers'             |
| code            | the head's code, for a verb to find its sense; then 1 if the wire is a gap |
| arguments       | the start of the signatures of the arguments that the head has taken       |

The meaning is only added to and passed on, so nothing above a phrase can scramble it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from contraction import Network, Operand, Sum
from contraction.network import Array, Indices
from lexicon import Lexicon
from lexicon.core import unit
from pregroup.grammar.reduction.block import Diagrams
from pregroup.semantics.additive import FITTED_ROLES, AdditiveModel, checked_sizes, damaged, in_lanes
from pregroup.semantics.model import Box
from pregroup.semantics.roles.entries import NONE, WORD_SHAPES, Entries, OpenDictionary
from pregroup.semantics.roles.frames import Frames
from pregroup.semantics.roles.functions import GAP, KIND, SLOTS, Functions, with_named_gaps
from pregroup.semantics.roles.quantities import with_usual_quantities
from pregroup.semantics.roles.sharing import REPEATS, with_shared_heads
from pregroup.semantics.roles.slots import CLASSES, TAGS, Slots, is_heard
from pregroup.semantics.tables import Tables
from pregroup.semantics.tensors import library, like

_SHAPES = WORD_SHAPES | {
    "scale": (1,),
    "pieces": ("pieces", "dimension"),
    "unknown/pieces": (1,),
    "strengths": ("strengths",),  # of each word's signature, then each verb's, then an unknown word's
    "classes/gates": (2, len(TAGS) + 1, "dimension"),  # as a head, and as a modifier
    "classes/strengths": (2, len(TAGS) + 1),
    "classes/shares": (len(TAGS) + 1,),
    "edges/signature": ("dimension", "edge"),
    "edges/sharpness": ("edge",),
    "edges/gates": ("gates", "gate"),
    "edges/negation": ("edge",),
    "not": ("dimension",),
    "repeats": (len(REPEATS),),
    "gaps": ("code", "dimension"),
}
# The axes of a slot, and the indices inside its terms.
_RESULT, _TOTAL, _PHRASE, _EDGE, _SENSE, _CODE = range(6)


class RolesModel(AdditiveModel):
    """docs/default-model.md gives its equations."""

    _binds, _always_predicts = True, False
    #: The size of the words' identities, which lie between the words and the edges. At 0, those two overlap.
    _identity_size = 0

    def __init__(self, lexicon: Lexicon) -> None:
        sizes = checked_sizes(lexicon, "roles", "edges/gates", _SHAPES)
        edge, head = sizes["edge"], sizes["edge"] + sizes["code"] + 1
        tied = sizes["gate"] - 2 * edge
        meaning = sizes["dimension"] + (self._identity_size + edge if self._identity_size else 0)
        if not 0 < tied <= edge:
            raise damaged(lexicon, "edges/gates")
        super().__init__(lexicon, in_lanes(1 + meaning + head + tied), head, meaning)
        self._words = slice(1, 1 + sizes["dimension"])
        self._edges = slice(self._vector.stop - edge, self._vector.stop)
        self._signature = slice(self._head.start, self._head.start + edge)
        self._code = slice(self._signature.stop, self._head.stop)
        self._of_words, self._of_edges, self._of_head, self._of_code, self._of_filler = map(
            self._reader, (self._words, self._edges, self._signature, self._code, self._head)
        )
        self._of_tied_edges, self._of_tied_head, self._of_arguments = (
            self._reader(slice(start, start + tied))
            for start in (self._edges.start, self._head.start, self._head.stop)
        )
        self._headless = self._passing(self.meaning())
        self.dictionary = OpenDictionary(lexicon)
        self._slots = Slots(lexicon.tables["gates"], self._arrays["edges/gates"], edge)
        self._frames = Frames(lexicon.tables.get("frames", ()))
        has_functions = self._always_predicts or "functions/slots" in self._arrays
        self._functions = Functions(lexicon, head - 1) if has_functions else None

    def adapted_block(self, diagrams: Diagrams) -> Diagrams:
        diagrams = with_usual_quantities(super().adapted_block(diagrams), self.lexicon)
        diagrams = self._frames.applied(with_shared_heads(diagrams, is_marked=True))
        return with_named_gaps(diagrams) if self._functions else diagrams

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        """A word's `vector`, as a wire, and for each slot the gates that `_slot` describes.

        A verb also has `senses` to turn towards, and for a subject or an object the code that `fits` each.
        Beside a gap, a slot with a matrix of its own has that as `inputs` and `outputs`.
        """
        roles, arrays = tuple(role.removesuffix(GAP) for role in boxes[0].roles), self._arrays
        entries = self.dictionary.entries([box[:2] for box in boxes])
        modifies, classes = int("head" in roles), np.array([CLASSES.get(box.tag, 0) for box in boxes])
        vectors, strengths = self._vectors(entries)
        heard = like(is_heard(boxes), strengths)
        strengths = heard * strengths * like(arrays["classes/strengths"][modifies, classes], strengths)
        signatures = self._signatures(vectors) * strengths[:, None]
        own_gates = heard[:, None] * arrays["classes/gates"][modifies, classes]
        own = self._wires(self._words, own_gates * vectors)
        own[:, 0] = 1
        if modifies:
            own[:, self._signature] = signatures * like(arrays["classes/shares"][classes, None], own)
        else:
            own[:, self._signature] = signatures
            own[:, self._code.start : self._code.stop - 1] = like(entries.codes, own)
        if self._functions and roles == (KIND,):
            at, examples = self._functions.examples(entries.rows)
            own[at, self._words] += like(examples, own)
        words = Tables(len(boxes), vector=own)
        for slot, role in enumerate(roles if self._binds and roles != (KIND,) else ()):
            bond, mark, tie = self._slots.gates(boxes, role)
            if modifies and role != "head":
                words.add(f"bond/{slot}", bond)
                words.add(f"gate/{slot}", mark)
            else:
                words.add(f"gate/{slot}", bond * signatures + heard[:, None] * mark)
            if role != "head":
                words.add(f"tie/{slot}", tie)
        if self._always_predicts or roles != boxes[0].roles:
            self._add_functions(words, own, boxes, entries)
        turns = set(roles) & set(FITTED_ROLES) and not self._always_predicts
        if turns and len(fitted := np.flatnonzero(entries.verbs != NONE)):
            self._add_senses(words, roles, fitted, entries.verbs[fitted], own_gates[fitted])
        return words

    def heads(self, nouns: Sequence[str]) -> tuple[Array, Array]:
        """The signatures and the codes that some bare nouns show to a slot."""
        wires = self.parameters([Box(noun, "NOUN", ("n",), (), ()) for noun in nouns]).tables["vector"][0]
        return wires[:, self._signature], wires[:, self._code][:, :-1]

    def wiring(self, box: Box, name: str) -> Array | None:
        """The constant coordinate, and the blocks that a word's wire leaves empty."""
        if name != "vector":
            return None
        fixed = np.ones(self._size, bool)
        fixed[self._vector.start : self._signature.stop if "head" in box.roles else self._code.stop - 1] = (
            False
        )
        return fixed

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        if not box.inputs and len(box.outputs) == 1:
            return arrays["vector"]
        slots = [self._slot(slot, role, arrays) for slot, role in enumerate(box.roles)]
        return self._chain(arrays["vector"], slots, len(box.outputs))

    def merge(self, atom: str, inputs: int) -> Operand:
        """The sum of the phrases. Their signatures together are as long as one, and their code is a mean."""
        shares = self._wire(slice(None), inputs**-0.5)
        shares[: self._vector.stop], shares[self._code] = 1, 1 / inputs
        return self._merged(shares, inputs)

    def negation(self, atom: str) -> Operand:
        """Adds the meaning of "not", and an edge that says which head is denied."""
        whole = Network((self._wire(slice(None)),), ((0,),), (0, 0))
        word = Network((self._wire(self._words, self._arrays["not"]), self._one), ((0,), (1,)), (0, 1))
        factors = self._of_edges, self._arrays["edges/negation"], self._of_head
        return Sum((whole, word, *[Network(factors, ((2, 0), (2,), (2, 1)), (0, 1))] * self._binds))

    def relative(self, noun: str, clause: str) -> Operand:
        """The noun, and the meaning of its clause. The gap is empty here, since `adapted` fills it."""
        return self._chain(None, [Sum((self._total, self._headless))], 2)

    def function(self, kind: str, first: str, last: str, legs: int) -> Operand:
        """A head that is used again binds as before, and adds only a share of its meaning once more."""
        if kind not in REPEATS:
            return super().function(kind, first, last, legs)
        shares = like(self._wire(slice(None)), self._arrays["repeats"])
        shares[self._vector] = self._arrays["repeats"][REPEATS.index(kind)]
        again = Network((shares,), ((0,),), (0, 0))
        gap = Network(
            (self._wire(slice(self._code.stop - 1, self._code.stop)), self._one), ((0,), (1,)), (0, 1)
        )
        return Sum((again, gap)) if kind == "gap" else again

    def _vectors(self, entries: Entries) -> tuple[Array, Array]:
        """Some words' vectors, and the strengths of their signatures."""
        own = entries.vectors, self._arrays["strengths"][self.dictionary.places(entries)]
        vectors, strengths = (like(each, self._arrays["edges/signature"]) for each in own)
        return vectors, strengths

    def _signatures(self, vectors: Array) -> Array:
        """A sine keeps synonyms close and parts words that are only alike, such as two countries."""
        # A product for each word: BLAS would round one matrix product by how many words are made together.
        mapped = (vectors[:, None] @ self._arrays["edges/signature"])[:, 0]
        mapped = mapped * ((mapped * mapped).mean(1)[:, None] + 1e-12) ** -0.5
        return library(mapped).sin(like(self._arrays["edges/sharpness"], mapped) * mapped)

    def _add_senses(self, words: Tables, roles: Sequence[str], at: Array, verbs: Array, gates: Array) -> None:
        """After a verb's own senses come what it expects as a subject and as an object, which a gap fits."""
        arrays = self._arrays
        senses, fits = arrays["verbs/senses"][verbs], arrays["verbs/fits"]
        count = senses.shape[1]
        turns = like(np.empty((len(verbs), count + len(FITTED_ROLES), gates.shape[1]), np.float32), gates)
        pulled = self.dictionary.verb_vectors(senses) * arrays["verbs/pulls"][verbs, :, None]
        turns[:, :count] = like(pulled, gates) * gates[:, None]
        turns[:, count:] = like(unit(fits[verbs].astype(np.float32)), gates) @ arrays["gaps"]
        words.add("senses", turns, at)
        for slot, role in enumerate(roles):
            if role in FITTED_ROLES:
                own = np.zeros((*turns.shape[:2], fits.shape[2] + 1), np.float32)
                own[:, :count, :-1] = fits[senses, FITTED_ROLES.index(role)]
                own[:, count + FITTED_ROLES.index(role), -1] = 1
                words.add(f"fits/{slot}", own, at)

    def _add_functions(self, words: Tables, own: Array, boxes: Sequence[Box], entries: Entries) -> None:
        """Each filled slot's constant goes to the word's `own` wire, and its matrix becomes two factors."""
        for slot, role in enumerate(boxes[0].roles):
            if self._functions and role in SLOTS:
                is_meant = [box.tag == ("ADJ" if role == "head" else "VERB") for box in boxes]
                at, constants, inputs, outputs = self._functions.factors(
                    np.where(is_meant, entries.rows, NONE), role
                )
                if len(at):
                    own[at, self._words] += like(constants, own)
                    words.add(f"inputs/{slot}", inputs, at)
                    words.add(f"outputs/{slot}", outputs, at)

    def _slot(self, slot: int, role: str, arrays: Mapping[str, Array]) -> Sum:
        """Adds a phrase to the total, and its head's signature times each of the gates that the slot has.

        A `gate` holds the word's own signature. A preposition's `bond` meets that of the head that it
        modifies. The one `tie` meets the earlier arguments and joins them, so their order does not matter.
        """
        terms = [self._total, self._whole if role == "head" else self._headless]
        constant: tuple[Array, Indices] = self._one, (_TOTAL,)
        ties = [
            ("tie", self._of_tied_edges, (self._of_arguments, (_EDGE, _TOTAL)), self._of_tied_head),
            ("tie", self._of_arguments, constant, self._of_tied_head),
        ]
        for kind, target, (partner, axes), head in (
            ("gate", self._of_edges, constant, self._of_head),
            ("bond", self._of_edges, (self._of_head, (_EDGE, _TOTAL)), self._of_head),
            *(ties if slot else ties[1:]),  # A first argument has none to meet.
        ):
            if (gate := arrays.get(f"{kind}/{slot}")) is not None:
                indices = (_EDGE, _RESULT), (_EDGE,), axes, (_EDGE, _PHRASE)
                terms.append(Network((target, gate, partner, head), indices, (0, 1, 2)))
        for inputs, outputs, read in (
            (f"fits/{slot}", "senses", self._of_code),
            (f"inputs/{slot}", f"outputs/{slot}", self._of_filler),
        ):
            if inputs in arrays:
                factors = self._of_words, arrays[outputs], self._one, arrays[inputs], read
                ends = (_EDGE, _RESULT), (_SENSE, _EDGE), (_TOTAL,), (_SENSE, _CODE), (_CODE, _PHRASE)
                terms.append(Network(factors, ends, (0, 1, 2)))
        return Sum(tuple(terms))


class TopicsModel(RolesModel):
    """The same words with no edges: what a sentence is about, whoever did what."""

    _binds = False


class LexicalFunction(TopicsModel):
    """The words, and each slot's own matrix times the noun that fills it (Paperno et al. 2014)."""

    _always_predicts = True


class WideModel(RolesModel):
    """The words, their identities and the edges side by side, so that a shared word counts for much."""

    _identity_size = 608  # With the shipped lexicon's words and edges, that makes 1,024.

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        words = super().parameters(boxes)
        own, identities = (
            words.tables["vector"][0],
            self.dictionary.identities([box[:2] for box in boxes], self._identity_size),
        )
        own[:, self._words.stop : self._edges.start] = like(is_heard(boxes)[:, None] * identities, own)
        return words
