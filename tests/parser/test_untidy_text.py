"""Text from a PDF, with very long words, or in another language."""

import itertools
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy

import pregroup
from lexicon import Lexicon
from pregroup import Model, limits, logic, parsing
from pregroup.cli import embed
from pregroup.experiments import phrases
from pregroup.io.textfiles import tidy
from pregroup.learning import learn
from pregroup.syntax.conllu import to_conllu
from pregroup.syntax.pipeline import load_pipeline, own_parser

FORMATS = Path(__file__).parent.parent / "formats"
PLAIN = "The first office isn't 3.5 floors high."
WIDE = "".join(chr(ord(letter) + 0xFEE0) if letter != " " else "\u3000" for letter in PLAIN)


@pytest.mark.parametrize(
    "text", [WIDE, "The ﬁrﬅ oﬃce isn’t ３．５ ﬂoors high.", "𝐓𝐡𝐞 𝑓𝑖𝑟𝑠𝑡 𝗈𝖿𝖿𝗂𝖼𝖾 isn't 3.5 floorſ ℎigh."]
)
def test_other_forms_of_letters_are_those_letters(text):
    assert pregroup.parse(text) == pregroup.parse(PLAIN)


def test_other_scripts_have_such_forms_too():
    assert tidy("ĳs ﺳﻼﻡ ｶﾞｽ ⼈") == "ijs سلام ガス 人"


def test_forms_that_mean_something_else_stay():
    text = "x² H₂O ½ ℝ ℓ ℵ 𝒜 ① ™ 1ª ϕ ㄱ น้ำ 好，吗？"
    assert tidy(text) == text


def test_a_treebank_and_a_corpus_with_ligatures_give_the_plain_words(tmp_path):
    tree = parsing.tree(PLAIN)
    (tmp_path / "a.conllu").write_text(to_conllu(tree).replace("ffi", "ﬃ").replace("fl", "ﬂ"), "utf-8")
    (read,) = pregroup.read_conllu(tmp_path / "a.conllu")
    assert read.token(3).text == "oﬃce"
    for model in Model.load(), Model.random():
        np.testing.assert_array_equal(*pregroup.embed([read, tree], model))
    (tmp_path / "a.txt").write_text(f"{WIDE}\nAn oﬃce is high.\n" * 3, "utf-8")
    words = learn(tmp_path / "a.txt", language="none", dimension=2, jobs=1, cache=tmp_path / "cache").words
    assert "office" in words and all(map(str.isascii, words))


def test_what_was_stored_under_a_ligature_is_still_found(tmp_path):
    lexicon = Lexicon({"vectors": np.eye(3)}, {"words": ["ﬁsh", "oﬃce", "office"]}, {})
    assert list(map(lexicon.row, ["ﬁsh", "fish", "oﬃce", "OFFICE"])) == [0, 0, 2, 2]
    manifest = shutil.copytree(FORMATS / "trained-1", tmp_path / "model") / "lexicon.json"
    manifest.write_text(manifest.read_text("utf-8").replace('"soup"', '"ſoup"'), "utf-8")
    assert "ſoup" in manifest.read_text("utf-8")
    models = map(Model.load, (FORMATS / "trained-1", manifest.parent))
    np.testing.assert_array_equal(*(pregroup.embed([phrases.noun("soup")], model) for model in models))


URL = "https://example.org/search?q=" + "a-b/c%20" * 1_000


@pytest.mark.parametrize("word", [URL[:1_001], URL, "QUJD+" * 20_000, "(" * 3_000], ids=len)
def test_a_very_long_word_does_not_stop_a_text(word, cli):
    text = f"Ann reads a page ({word}). She smiles.\n\n{word}\n\nBob sleeps."
    trees = parsing.split(text)
    assert "".join(tree.text for tree in trees).replace(" ", "") == "".join(text.split())
    assert {"She smiles.", "Bob sleeps."} < {tree.text for tree in trees}
    assert len(pregroup.parse_text(text).entities[0].mentions) == 2
    assert cli("text", text).status == 0


def test_an_address_is_one_word_under_any_pipeline():
    (nlp := spacy.blank("en")).add_pipe("pregroup_parser", config={"tokenise": False})
    text = f'Ann reads "{URL}".'
    for pipeline in None, nlp:
        for tree in parsing.tree(text, pipeline=pipeline), *parsing.split(text, pipeline):
            assert [token.text for token in tree.tokens] == ["Ann", "reads", '"', URL, '"', "."]


def test_a_script_with_no_spaces_is_divided_at_its_stops():
    words = own_parser().tokeniser("犬が寝る。" * limits.WORD_CHARACTERS).texts
    assert words == ["犬が寝る", "。"] * limits.WORD_CHARACTERS


FOREIGN = [
    "Köpek adamı ısırdı.",
    "Der Hund beißt den Mann.",
    "DER HUND SIEHT DEN MANN.",
    "Le chien mord l'homme.",
    "El perro muerde al hombre.",
    "De hond bijt de man.",
    "Kissa istuu matolla.",
    "Pies gryzie człowieka.",
    "Собака спит.",
    "犬が男を噛んだ。",
]


def notices(text):
    return text.count("seems not to be English")


@pytest.mark.parametrize("text", FOREIGN)
def test_another_language_gets_a_notice_and_no_confidence(text, caplog):
    assert {diagram.confidence for diagram in parsing.alternatives(text, 3, "s")} == {0}
    assert notices(caplog.text) == 1 and text in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "Wombats gnaw tubers.",
        "Wugs blick daxes.",
        "Björk Guðmundsdóttir sings.",
        "Juan de la Cruz sleeps.",
        "José eats jalapeños.",
        "Tokyo is written 東京.",
        "teh dgo bit teh man",
        "sudo apt-get install libfoo-dev",
        "Escherichia coli ferments lactose.",
    ],
)
def test_odd_english_gets_none(text, caplog):
    assert parsing.tree(text).confidence > 0 and not caplog.text


def test_a_parser_for_another_language_gives_none(tmp_path, caplog):
    description = shutil.copytree(FORMATS / "release-0.2" / "parser", tmp_path / "de") / "parser.json"
    description.write_text(description.read_text("utf-8").replace('"en"', '"de"', 1), "utf-8")
    assert parsing.tree(FOREIGN[1], pipeline=description.parent).confidence > 0 and not caplog.text


@pytest.mark.parametrize(
    "call",
    [
        lambda: list(parsing.trees(FOREIGN * 30)),
        lambda: pregroup.similarity(*FOREIGN[:2]),
        lambda: pregroup.rank(FOREIGN[0], FOREIGN),
        lambda: pregroup.parse_text("\n\n".join(FOREIGN)),
        lambda: logic.readings(FOREIGN[:2]),
        lambda: load_pipeline()("\n\n".join(FOREIGN)),
    ],
)
def test_each_call_gives_one_notice(call, caplog):
    call(), call()
    assert notices(caplog.text) == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_command_gives_one_notice_whoever_parses(jobs, cli, monkeypatch):
    monkeypatch.setattr(embed, "TASK_SENTENCES", 3)
    status, _, err = cli("embed", *FOREIGN, "--jobs", jobs)
    assert (status, notices(err)) == (0, 1)


def test_plain_english_does_not_load_the_identifier():
    script = (
        "import sys, pregroup; pregroup.parse('A hound nipped Zoë.'); sys.exit('py3langid' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("name", ["en_gum-ud-dev", "de_pud-ud-test", "fr_pud-ud-test", "tr_pud-ud-test"])
def test_real_text_is_told_apart(name, data):
    texts = [
        tree.text
        for tree in itertools.islice(pregroup.read_conllu(data / "treebanks" / f"{name}.conllu.gz"), 60)
    ]
    foreign = sum(tree.confidence == 0 for tree in parsing.trees(texts))
    assert foreign == 0 if name.startswith("en") else foreign >= 55
