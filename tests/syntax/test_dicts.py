import io
import json

import numpy as np
import pytest

import pregroup
from pregroup import PregroupError, logic, parsing, read_conllu

CONLLU = """# text = Anna geht zum Arzt.
1 Anna Anna PROPN NE Case=Nom 2 nsubj _ _
2 geht gehen VERB VVFIN _ 0 root _ _
3-4 zum _ _ _ _ _ _ _ _
3 zu zu ADP APPR _ 5 case _ _
4 dem der DET ART _ 5 det _ _
5 Arzt Arzt NOUN NN _ 2 obl _ SpaceAfter=No
6 . . PUNCT $. _ 2 punct _ _
"""
TABBED = "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in CONLLU.splitlines(True))


def word(id, text, lemma, upos, head, deprel, start=None, **others):
    offsets = {} if start is None else {"start_char": start, "end_char": start + len(text)}
    return dict(id=id, text=text, lemma=lemma, upos=upos, head=head, deprel=deprel, **offsets, **others)


# As Stanza's `Sentence.to_dict` gives it: no key for an empty field, and a pair for a multiword token.
DICTS = [
    word(1, "Anna", "Anna", "PROPN", 2, "nsubj", 0, feats="Case=Nom", ner="S-PER"),
    word(2, "geht", "gehen", "VERB", 0, "root", 5),
    {"id": (3, 4), "text": "zum", "start_char": 10, "end_char": 13},
    word(3, "zu", "zu", "ADP", 5, "case"),
    word(4, "dem", "der", "DET", 5, "det"),
    word(5, "Arzt", "Arzt", "NOUN", 2, "obl", 14),
    word(6, ".", ".", "PUNCT", 2, "punct", 18),
]
ANN = [word(1, "Ann", "Ann", "PROPN", 2, "nsubj"), word(2, "sings", "sing", "VERB", 0, "root")]


@pytest.mark.parametrize(
    "dicts", [DICTS, json.loads(json.dumps(DICTS)), [*DICTS[:2], {"id": (2, 3), "text": "geht"}, *DICTS[2:]]]
)
def test_dicts_give_the_tree_of_their_conllu(dicts):
    (wanted,) = read_conllu(io.StringIO(TABBED))
    tree = parsing.tree(dicts)
    assert (tree, tree.text, tree.contractions) == (wanted, "Anna geht zum Arzt.", ((3, 4, "zum"),))
    assert pregroup.parse(dicts) == pregroup.parse(wanted)


def test_stanzas_own_objects():
    stanza = pytest.importorskip("stanza")
    one, two = stanza.Document([DICTS], "Anna geht zum Arzt."), stanza.Document([ANN, ANN])
    assert parsing.tree(one) == parsing.tree(one.sentences[0]) == parsing.tree(DICTS)
    assert list(parsing.trees(two.sentences)) == list(parsing.trees(two.to_dict())) == [parsing.tree(ANN)] * 2
    assert pregroup.parse_text(two).entities[0].mentions == [(0, 1), (1, 1)]
    with pytest.raises(PregroupError, match="has 2 sentences"):
        pregroup.parse(two)


def test_only_text_and_head_are_needed():
    tree = parsing.tree([{"text": "It", "head": 2, "lemma": None}, {"text": "rains", "head": 0}])
    assert [token[:6] for token in tree.tokens] == [
        (1, "It", "It", "X", 2, "dep"),
        (2, "rains", "rains", "X", 0, "root"),
    ]


def test_dicts_are_one_sentence_wherever_a_tree_is():
    tree, model = parsing.tree(ANN), pregroup.Model.random(n=3, s=3)
    assert np.array_equal(pregroup.embed([ANN, ANN], model), pregroup.embed([tree, tree], model))
    assert pregroup.similarity(ANN, tree, model) == pytest.approx(1)
    assert pregroup.parse_text(ANN).trees == pregroup.parse_text([ANN]).trees == (tree,)
    assert logic.readings(ANN).preferred == logic.readings(tree).preferred
    with pytest.raises(PregroupError, match="is one sentence"):
        pregroup.embed(ANN, model)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"text": "sings"}, "entry 2: 'sings' has no \"head\""),
        ({"head": 0}, 'entry 2: a word needs its "text"'),
        ({"text": "sings", "head": 7}, "entry 2: the head of 'sings' is 7"),
        ({"id": "x", "text": "sings", "head": 0}, "entry 2: the ID must be a number"),
        ("sings", "entry 2: a word is a dict"),
    ],
)
def test_a_bad_entry_is_named(second, cause):
    with pytest.raises(PregroupError, match=cause):
        pregroup.parse([ANN[0], second])


@pytest.mark.parametrize("string", [TABBED, CONLLU, TABBED.replace("\n", "\r\n"), TABBED.splitlines()[2]])
@pytest.mark.parametrize(
    "call",
    [pregroup.parse, pregroup.parse_text, parsing.split, logic.readings, lambda s: list(read_conllu(s))],
)
def test_a_string_of_conllu_is_refused_by_name(call, string):
    with pytest.raises(PregroupError, match=r"is CoNLL-U: .*StringIO"):
        call(string)


def test_numbered_lines_are_still_text():
    assert parsing.tree("1\tAnn has a cat and 2 dogs at home\n").root.text == "has"


def test_an_open_file_is_read_as_its_path_is(tmp_path):
    (path := tmp_path / "two.conllu").write_bytes(f"\ufeff{TABBED}\n{TABBED}".replace("\n", "\r\n").encode())
    with path.open(encoding="utf-8", newline="") as stream:
        assert list(read_conllu(stream)) == list(read_conllu(path)) == [parsing.tree(DICTS)] * 2
