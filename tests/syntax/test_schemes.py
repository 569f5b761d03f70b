"""CoNLL-U Plus, and files whose labels are not those of UD v2."""

import pytest

import pregroup
from pregroup.syntax.conllu import conllu_rows, to_conllu

PLUS = "# global.columns = ID FORM UPOS HEAD DEPREL\n1\tCats\tNOUN\t2\tnsubj\n2\tpurr\tVERB\t0\troot\n"


def lines_of(*sentences):
    """Each word is TEXT/TAG/HEAD/LABEL. A tag after a colon is in the XPOS column."""
    for sentence in sentences:
        for id, word in enumerate(sentence.split(), 1):
            text, tag, head, label = word.split("/")
            tag, _, fine = tag.partition(":")
            yield "\t".join([str(id), text, "_", tag or "_", fine or "_", "_", head, label, "_", "_"])
        yield ""


def arcs(*sentences):
    trees = conllu_rows(lines_of(*sentences), "old.conllu")
    return [" ".join(f"{token.head}/{token.relation}" for token in tree.tokens) for tree in trees]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ann/PROPN/2/nsubj reads/VERB/0/root books/NOUN/2/dobj", "2/nsubj 0/root 2/obj"),
        (
            "Es/PRON/5/nsubjpass wird/AUX/5/auxpass in/ADP/4/case Bonn/PROPN/5/nmod gebaut/VERB/0/root",
            "5/nsubj:pass 5/aux:pass 4/case 5/obl 0/root",
        ),
        (
            "Eat/VERB/0/root bread/NOUN/1/dobj of/ADP/4/case rye/NOUN/2/nmod and/CONJ/2/cc jam/NOUN/2/conj",
            "0/root 1/obj 4/case 2/nmod 6/cc 2/conj",
        ),
        (
            "Ann/PROPN/2/nsubj likes/VERB/0/root tea/NOUN/2/dobj and/CONJ/2/cc Bob/PROPN/1/remnant "
            "milk/NOUN/3/remnant",
            "2/nsubj 0/root 2/obj 5/cc 2/conj 5/orphan",
        ),
        (
            "Ann/PROPN/2/nsubj sleeps/VERB/0/ROOT in/ADP/2/prep Paris/PROPN/3/pobj",
            "2/nsubj 0/root 4/case 2/obl",
        ),
        (
            "Two/:CD/3/num farm/:NN/3/nn dogs/:NNS/4/nsubj are/:VBP/0/root in/:IN/4/prep Paris/:NNP/5/pobj",
            "3/nummod 3/compound 6/nsubj 6/cop 6/case 0/root",
        ),
        (
            "dogs/NNS/0/root that/WDT/3/nsubj want/VBP/1/rcmod to/TO/5/aux bark/VB/3/xcomp",
            "0/root 3/nsubj 1/acl:relcl 5/mark 3/xcomp",
        ),
    ],
)
def test_older_schemes_are_converted(sentence, expected, caplog):
    assert arcs(sentence) == [expected]
    assert len(caplog.records) == 1 and "converted" in caplog.text


def test_the_grammar_types_a_converted_tree():
    sentence = (
        "Ann/:NNP/4/nsubj does/:VBZ/4/aux not/:RB/4/neg read/:VB/0/root farm/:NN/6/nn books/:NNS/4/dobj"
    )
    for old in (
        sentence,
        sentence.replace("/nn", "/compound").replace(":RB", "PART").replace(":NNS", "NOUN"),
    ):
        (tree,) = conllu_rows(lines_of(old), "old.conllu")
        words = pregroup.parse(tree).words
        assert str(words[-1].type) == "n" and tree.line == 1
        assert "negation" in [node.kind for node in words[2].wiring.nodes]


def test_a_sentence_that_could_be_in_either_version_follows_its_file():
    either = "Ann/PROPN/2/nsubj sleeps/VERB/0/root in/ADP/4/case Paris/PROPN/2/nmod"
    assert arcs(either, "Eat/VERB/0/root it/PRON/1/dobj")[0].endswith("2/obl")
    assert arcs(either, "Eat/VERB/0/root it/PRON/1/obj")[0].endswith("2/nmod")


@pytest.mark.parametrize(
    ("subject", "object", "notice"),
    [
        ("SBJ", "OBJ", "sbj seem to be those of CoNLL 2008"),
        ("doer", "done", "doer, done are not those of UD"),
    ],
)
def test_another_scheme_is_named_once_and_left_alone(subject, object, notice, caplog):
    sentence = f"Ann/PROPN/2/{subject} reads/VERB/0/root books/NOUN/2/{object}"
    assert arcs(sentence, sentence) == [f"2/{subject} 0/root 2/{object}".lower()] * 2
    assert len(caplog.records) == 1 and notice in caplog.text


def test_a_treebank_in_version_two_gets_no_notice(data, caplog):
    assert len(list(pregroup.read_conllu(data / "treebanks" / "fr_pud-ud-test.conllu.gz"))) == 1000
    assert not caplog.text


@pytest.mark.parametrize(
    "text",
    [
        PLUS,
        "\ufeff" + PLUS.replace("\n", "\r\n"),
        "# global.columns = FORM DEPREL HEAD UPOS MY:NE\nCats\tnsubj\t2\tNOUN\t*\npurr\troot\t0\tVERB\t*\n",
    ],
)
def test_plus_is_read_by_its_columns(text, tmp_path, cli):
    (path := tmp_path / "trees.txt").write_bytes(text.encode())
    (tree,) = pregroup.read_conllu(path)
    assert [(t.text, t.tag, t.head, t.relation) for t in tree.tokens] == [
        ("Cats", "NOUN", 2, "nsubj"),
        ("purr", "VERB", 0, "root"),
    ]
    assert list(conllu_rows(to_conllu(tree).split("\n"), "again")) == [tree]
    assert cli("parse", "--file", path, "--json").out.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLUS.replace("\tVERB", ""), "line 3: global.columns names 5 columns, and this has 4"),
        (PLUS.replace("HEAD", "NE"), "line 2: global.columns has no HEAD"),
    ],
)
def test_plus_that_holds_no_tree_is_refused(text, message):
    (error,) = conllu_rows(text.split("\n"), "plus")
    assert message in str(error)
