import dataclasses
import gzip
import itertools
import os
import random
import unicodedata

import conllu
import pytest

from pregroup.errors import PregroupError
from pregroup.io import textfiles
from pregroup.syntax.conllu import conllu_rows, read_conllu, read_conllu_rows, to_conllu
from pregroup.syntax.conllu.cells import Cells
from pregroup.syntax.tree import Token, Tree

SAMPLE = """\
# sent_id = 1
# text = Zoé va au lit.
1	Zoé	_	PROPN	_	_	2	nsubj	_	_
2	va	aller	VERB	_	Mood=Ind|Tense=Pres	0	root	_	Sense=go
3-4	au	_	_	_	_	_	_	_	_
3	à	à	ADP	_	_	5	case	_	_
4	le	le	DET	_	_	5	det	_	_
4.1	_	_	_	_	_	_	_	2:conj	_
5	lit	lit	NOUN	_	_	2	obl	_	SpaceAfter=No
6	.	.	PUNCT	_	_	2	punct	_	_

1	Oui	oui	INTJ	_	_	0	root	_	SpaceAfter=No
2	!	!	PUNCT	_	_	1	punct	_	_

"""


@pytest.fixture
def saved(tmp_path):
    def save(content, name="sample.conllu"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def test_words_comments_and_lines_are_kept(saved):
    first, second = read_conllu(saved(SAMPLE))
    assert [token.text for token in first.tokens] == ["Zoé", "va", "à", "le", "lit", "."]
    assert first.root == Token(2, "va", "aller", "VERB", 0, "root", "Mood=Ind|Tense=Pres", "Sense=go")
    assert first.token(1).lemma == "Zoé"
    assert (first.text, first.line, dict(first.metadata)["sent_id"]) == ("Zoé va au lit.", 1, "1")
    assert (second.text, second.line) == ("Oui!", 12)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", " \n"),
        SAMPLE.replace("\n\n", "\n\t\t\n\n\ufeff"),
        "# A title\n\n" + SAMPLE.rstrip(),
        unicodedata.normalize("NFD", SAMPLE),
    ],
)
def test_untidy_files_read_as_the_clean_one(saved, content):
    assert list(read_conllu(saved(content))) == list(read_conllu(saved(SAMPLE)))


def test_compression_and_encodings(saved):
    clean = list(read_conllu(saved(SAMPLE)))
    assert list(read_conllu(saved(gzip.compress(SAMPLE.encode()), "a.conllu.gz"))) == clean
    assert list(read_conllu(saved(SAMPLE.encode("cp1252")), encoding="cp1252")) == clean
    with pytest.raises(PregroupError, match="--encoding"):
        list(read_conllu(saved(SAMPLE.encode("cp1252"))))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t5\tdet", "\t9\tdet", "line 7: the head of 'le' is 9"),
        ("\t5\tdet", "\t_\tdet", "line 7: the HEAD must be a number"),
        ("\t5\tdet", "\t4\tdet", "line 7: the heads form a cycle"),
        ("\t5\tdet", "\t0\tdet", "line 7: 'le' is a second root"),
        ("\t5\tdet", "\t\tdet", "line 7: the HEAD column is empty"),
        ("\t5\tdet", " 5 det", "line 7: CoNLL-U has 10 columns"),
        ("5\tlit", "7\tlit", "line 9: 'lit' has id 7"),
    ],
)
def test_a_malformed_sentence_is_named_and_keeps_its_place(saved, old, new, message):
    path = saved(SAMPLE.replace(old, new))
    error, tree = read_conllu_rows(path)
    assert message in str(error)
    assert tree.text == "Oui!"
    with pytest.raises(PregroupError, match=message):
        list(read_conllu(path))


def test_what_is_written_reads_back_here_and_in_the_library(saved):
    trees = list(read_conllu(saved(SAMPLE)))
    written = "".join(map(to_conllu, trees))
    assert list(read_conllu(saved(written))) == trees
    assert [word["head"] for word in conllu.parse(written)[0]] == [2, 0, None, 5, 5, 2, 2]


def test_tabs_and_newlines_cannot_break_what_is_written(saved):
    tree = Tree((Token(1, "a\tb", "a\nb", "X", 0, "root"),), "a\n\nb")
    (read,) = read_conllu(saved(to_conllu(tree)))
    assert (read.text, read.root.text) == ("a b", "a b")


def test_damaged_files_give_trees_or_our_errors(saved):
    generator = random.Random(0)
    kinds = set()
    for _ in range(400):
        characters = list(SAMPLE)
        for _ in range(3):
            characters[generator.randrange(len(characters))] = generator.choice(
                [*"\t\n#-._09 ²=", "", "9" * 5000]
            )
        kinds |= {isinstance(row, Tree) for row in read_conllu_rows(saved("".join(characters)))}
    assert kinds == {True, False}


def test_the_cases_of_the_ud_tools(data):
    cases = data / "conllu-cases"
    for path in [*cases.glob("valid/*"), *cases.glob("untidy/*")]:
        assert len(list(read_conllu(path))) == path.read_text().count("\troot\t")
    for path in cases.glob("invalid/*"):
        with pytest.raises(PregroupError, match=r"line \d+: "):
            list(read_conllu(path))


def test_a_missing_blank_line_is_named(tmp_path):
    path = tmp_path / "joined.conllu"
    path.write_text("1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n" * 2)
    with pytest.raises(PregroupError, match=r"line 2: .* no blank line"):
        list(read_conllu(path))


def surface(written):
    """The text that a sentence's tokens spell, by the format's own rules."""
    text, end = "", 0
    for token in conllu.parse(written)[0]:
        id, is_unspaced = token["id"], (token["misc"] or {}).get("SpaceAfter") == "No"
        if isinstance(id, int) and id <= end:
            assert not is_unspaced
        else:
            end = id if isinstance(id, int) else id[2]
            text += token["form"] + " " * (not is_unspaced)
    return text.rstrip()


@pytest.mark.parametrize(("form", "words"), [("don't", "do n't"), ("duquel", "de lequel"), ("ab c", "a b c")])
@pytest.mark.parametrize(("misc", "gap"), [("_", " "), ("SpaceAfter=No", "")])
def test_a_multiword_token_keeps_its_spelling_and_spacing(saved, form, words, misc, gap):
    lines = [
        f"{id}\t{word}\t_\tX\t_\t_\t{min(id - 1, 1)}\tdep\t_\tA=b"
        for id, word in enumerate(f"I {words} .".split(), 1)
    ]
    lines.insert(1, f"2-{len(lines) - 1}\t{form}" + "\t_" * 7 + f"\t{misc}")
    (tree,) = read_conllu(saved("\n".join(lines)))
    assert tree.text == surface(to_conllu(tree)) == f"I {form}{gap}."
    assert all(token.note("A") == "b" for token in tree.tokens)
    assert list(read_conllu(saved(to_conllu(tree)))) == [tree]


def test_every_treebank_is_written_so_that_it_spells_its_text(data):
    for path in sorted((data / "treebanks").glob("*.conllu.gz")):
        for tree in itertools.islice(read_conllu(path), 300):
            assert surface(to_conllu(tree)).split() == tree.text.split()


def described(rows):
    return [dataclasses.astuple(row) if isinstance(row, Tree) else str(row) for row in rows]


@pytest.mark.parametrize("size", [1, 7, 200])
def test_pieces_may_end_anywhere(saved, monkeypatch, size):
    path = saved((SAMPLE + SAMPLE.replace("\t5\tdet", "\t9\tdet").replace("\n", " \r\n")) * 3)
    whole = described(read_conllu_rows(path))
    assert [row.line for row in read_conllu_rows(path)][:6] == [1, 12, 21, 26, 29, 40]
    monkeypatch.setattr(textfiles, "_FIRST_PIECE", size)
    monkeypatch.setattr("pregroup.syntax.conllu._PIECE_BYTES", size)
    assert described(read_conllu_rows(path)) == whole


def test_cells_are_those_that_a_split_gives(machine_code):
    generator = random.Random(0)
    for size in range(1, 300, 7):
        text = "".join(generator.choices([*"ab\t\t\né語\x01", "\ud800"], k=size)) + "\n"
        cells = Cells(text)
        assert len(set(cells.strings)) == len(cells.strings)
        lines = [cells.line(line) for line in range(len(cells.widths))]
        assert lines == [line.split("\t") for line in text[:-1].split("\n")]


def test_a_sentence_without_end_is_refused_before_it_ends_and_later_lines_keep_their_numbers():
    def lines():
        yield from itertools.repeat("1.1" + "\t_" * 9, 300_000)
        finished.append(True)
        yield from ["", *SAMPLE.split("\n")]

    finished = []
    rows = conllu_rows(lines(), "long")
    assert "line 1: a sentence may have 2,000 words at most" in str(next(rows)) and not finished
    assert [tree.line for tree in rows] == [300_002, 300_013]


def test_an_open_stream_is_read_as_its_file(saved):
    path = saved(SAMPLE.replace("\n", "\r\n"))
    with path.open(encoding="utf-8", newline="") as stream:
        assert described(read_conllu(stream)) == described(read_conllu(path))
    with path.open("rb") as stream, pytest.raises(PregroupError, match="a text stream, not from Buffered"):
        next(read_conllu(stream))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_a_pipe_gives_each_tree_as_it_comes(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.conllu")
    with open(path, "r+b", buffering=0) as pipe:
        pipe.write(SAMPLE.encode())
        assert [tree.text for tree in itertools.islice(read_conllu(path), 2)] == ["Zoé va au lit.", "Oui!"]
