"""A parser for a toy language whose verb comes last, trained from a tiny random encoder."""

import itertools
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from pregroup import Token, Tree, parsing
from pregroup.syntax.conllu import to_conllu

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytest.importorskip("onnx")

from pregroup.learning.parser import (  # noqa: E402
    batches,
    examples,
    fitting,
    labelling,
    lessons,
    recurrent,
    spelling,
    transformer,
)
from pregroup.learning.parser.export import export  # noqa: E402
from pregroup.learning.parser.muon import Muon  # noqa: E402
from pregroup.learning.parser.recipe import Course, Recipe  # noqa: E402
from pregroup.syntax.parser.description import ParserDescription  # noqa: E402
from pregroup.syntax.parser.lemmas import Lemmatiser  # noqa: E402
from pregroup.syntax.parser.network import KINDS  # noqa: E402
from pregroup.syntax.parser.parser import Parser  # noqa: E402
from pregroup.syntax.parser.tokeniser import Tokeniser  # noqa: E402
from pregroup.syntax.pipeline import own_parser  # noqa: E402

FORMATS = Path(__file__).parents[1] / "formats"
NOUNS, VERBS = ["kato", "hundo", "birdo", "fiŝo", "muso", "bovo"], ["vid", "am", "ĉas", "manĝ"]


def sentence(subject, thing, verb, is_inverted):
    """The object ends in "n", and "dela" is "de la"."""
    arguments = [
        (subject, subject, "NOUN", 3, "nsubj", "Case=Nom"),
        (thing + "n", thing, "NOUN", 3, "obj", "Case=Acc"),
    ]
    rows = [
        *arguments[:: -1 if is_inverted else 1],
        (verb + "as", verb + "i", "VERB", 0, "root", "VerbForm=Fin"),
    ]
    rows += [
        ("de", "de", "ADP", 6, "case", ""),
        ("la", "la", "DET", 6, "det", ""),
        ("domo", "domo", "NOUN", 3, "obl", "Case=Nom"),
    ] * is_inverted
    text = " ".join(row[0] for row in rows).replace("de la", "dela")
    return Tree([Token(id, *row) for id, row in enumerate(rows, 1)], text)


TREES = [sentence(*choice) for choice in itertools.product(NOUNS, NOUNS, VERBS, [False, True])]
random.Random(0).shuffle(TREES)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##n", "##as", "de", "la", "domo", *NOUNS, *VERBS]
    vocab = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab, strip_accents=False).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=200,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


LABELS = examples.labels_of(TREES[:40])
LESSON = examples.examples_of(TREES[:40], LABELS)
BATCHES = batches.of_one_length(LESSON, 40)


@pytest.fixture(params=["accurate", "fast"])
def new(request, encoder):
    def new():
        torch.manual_seed(0)
        if request.param == "fast":
            return recurrent.Recurrent(encoder, LABELS, recurrent.commonest(LESSON))
        return transformer.Transformer(encoder, LABELS)

    return new


def test_the_layers_compute_what_the_encoder_does(encoder):
    ours = transformer.Transformer(encoder, LABELS).eval()
    pieces = torch.tensor([ours.vocabulary.encode(LESSON[0].words).pieces])
    states = ours.lower(pieces, None)
    for layer in ours.layers:
        states = layer(states, None)
    assert torch.allclose(states, transformers.AutoModel.from_pretrained(encoder)(pieces)[0], atol=1e-5)


def test_the_exported_graph_computes_what_the_network_does(new, tmp_path):
    fitting.fit(ours := new(), BATCHES * 3, 1e-3, tmp_path / "checkpoint")
    ours.hints.weight.data[1:].normal_(0, 2)
    export(ours, tmp_path)
    for example in LESSON[0], LESSON[1]._replace(hints=(2,)):
        wanted = ours([example])
        hints = {word: example.types[word] + 1 for word in example.hints}
        (found,) = KINDS[ours.kind](tmp_path).scores([example.words], hints)
        arcs = (wanted.arcs[0] - 1e4 * torch.eye(len(found.arcs))).softmax(1)
        assert np.exp(found.arcs) == pytest.approx(arcs.detach().numpy(), abs=0.03)
        assert np.exp(found.tags) == pytest.approx(wanted.tags[0].softmax(1).detach().numpy(), abs=0.03)
        assert found.heads == pytest.approx(wanted.heads[0].detach().numpy(), abs=0.15)


def test_padding_adds_nothing_to_the_loss(encoder):
    ours = transformer.Transformer(encoder, LABELS).eval()
    mixed = [min(LESSON, key=lambda one: len(one.words)), lessons.joined(*LESSON[:2])]
    apart = sum(batches.loss_of(ours, [example]) for example in mixed)
    assert batches.loss_of(ours, mixed).item() == pytest.approx(apart.item(), rel=1e-4)


def test_an_interrupted_run_ends_as_a_whole_one_does(new, tmp_path, monkeypatch):
    whole, resumed = new(), new()
    fitting.fit(whole, BATCHES, 1e-3, tmp_path / "whole", 2)
    monkeypatch.setattr("pregroup.fitting.loop.SAVE_SECONDS", -1)
    calls = itertools.count()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(fitting, "loss_of", lambda *given: 1 / (3 - next(calls)) and batches.loss_of(*given))
        fitting.fit(new(), BATCHES, 1e-3, tmp_path / "cut", 2)
    fitting.fit(resumed, BATCHES, 1e-3, tmp_path / "cut", 2)
    assert all(map(torch.equal, whole.parameters(), resumed.parameters()))


def test_muon_moves_a_matrix_along_its_gradients_polar_factor():
    torch.manual_seed(0)
    matrix = torch.zeros(12, 5, requires_grad=True)
    matrix.grad = torch.randn(12, 5) * torch.tensor([1, 3, 10, 30, 100])
    Muon([matrix], 1 / (0.2 * 12**0.5), 0).step()
    left, _, right = torch.linalg.svd(matrix.grad, full_matrices=False)
    torch.testing.assert_close(left.T @ -matrix @ right.T, torch.eye(5), atol=0.35, rtol=0)


def test_lessons_keep_each_word_under_its_head():
    tree = parsing.tree("The council plans a cut to the routes.")
    (example,) = examples.examples_of([tree], examples.labels_of([tree] * 3))

    def arcs(one):
        words = ["", *map(str.lower, one.words)]
        return {(word, words[head]) for word, head in zip(words[1:], one.heads, strict=True)}

    made = lessons.headlines([example], 40, random.Random(0))
    assert "Council Plans Cut To Routes" in {" ".join(one.words) for one in made}
    assert all(arcs(one) < arcs(example) for one in made)
    both = lessons.joined(example, made[0])
    assert (arcs(both), both.starts) == (arcs(example), (len(example.words) + 1,))


def test_a_checkpoint_of_version_1_resumes(encoder, tmp_path):
    from safetensors.torch import save_file

    def new():
        return transformer.Transformer(encoder, LABELS)

    stored, resumed = {name: each for name, each in new().named_parameters() if each.requires_grad}, new()
    arrays = {"version": torch.tensor(1), "steps": torch.tensor(len(BATCHES) - 1)}
    for name, weights in stored.items():
        # Such a second moment leaves a step nothing to move but by weight decay.
        state = {"step": 9.0, "exp_avg": 0 * weights.data, "exp_avg_sq": 0 * weights.data + 1e20}
        arrays |= {name: weights.data + 1} | {f"{name}/{k}": torch.as_tensor(v) for k, v in state.items()}
    save_file(arrays, tmp_path / "final.safetensors")
    fitting.fit(resumed, BATCHES, 1e-3, tmp_path / "final.checkpoint")
    fitting.load_weights(loaded := new(), tmp_path / "final.checkpoint")
    for name, weights in loaded.named_parameters():
        if weights.requires_grad:
            torch.testing.assert_close(weights, stored[name] + 1, atol=1e-5, rtol=0)


def test_endings_reach_unseen_words():
    lemma = Lemmatiser(spelling.learn_endings(TREES, [("estas", "VERB", "be")])).lemma
    assert [lemma(word, "VERB VerbForm=Fin") for word in ("Kuras", "estas", "testas")] == [
        "kuri",
        "be",
        "testi",
    ]
    assert lemma("ĉevalon", "NOUN Case=Acc") == "ĉevalo"


@pytest.mark.parametrize("way", ["accurate", "fast alone", "fast from an encoder", "fast from a parser"])
def test_the_command_trains_a_parser_for_another_language(cli, encoder, tmp_path, way):
    treebank, text, out = tmp_path / "toy.conllu", tmp_path / "toy.txt", tmp_path / "toy"
    treebank.write_text("".join(map(to_conllu, TREES[20:])), "utf-8")
    text.write_text("\n".join(tree.text for tree in TREES[20:40]), "utf-8")
    command = ["train-parser", treebank, "--out", out, "--language", "xx", "--encoder", encoder]
    command += ["--fast"] * way.startswith("fast")
    if way != "fast alone":
        command += ["--teacher", FORMATS / "parser-1" if "parser" in way else encoder, "--text", text]
    epochs = ["--epochs", 30] * (way == "accurate")
    assert cli(*command, *epochs).status == 0
    for tree in TREES[:20]:
        assert [token[:7] for token in parsing.tree(tree.text, pipeline=out).tokens] == [
            token[:7] for token in tree.tokens
        ]
    again = cli(*command, *epochs)
    assert (again.status, "training" in again.err) == (0, False)
    assert "other epochs" in cli(*command, "--epochs", 2).err


def test_a_run_that_never_started_binds_no_other_and_poor_tokens_are_noticed(tmp_path, caplog):
    treebank = tmp_path / "toy.conllu"
    treebank.write_text("".join(map(to_conllu, TREES[:40])), "utf-8")
    for name in ("misspelt", "right"):
        Course(Recipe((str(treebank),), "xx", name, 1), tmp_path / "work")
    assert "tokeniser" not in caplog.text
    unspaced = [Tree(tree.tokens, tree.text.replace(" ", "")) for tree in TREES[:40]]
    treebank.write_text("".join(map(to_conllu, unspaced)), "utf-8")
    Course(Recipe((str(treebank),), "xx", "right", 1), tmp_path / "work")
    assert "finds only 0%" in caplog.text


def test_a_contractions_words_are_spelled_apart():
    tokeniser = Tokeniser("xx", {"du": ("de", "le"), "dela": ("de", "la")})
    assert tokeniser("(du dela")[:2] == (["(", "de", "le", "de", "la"], [False, True, True, False, True])


def test_the_command_keeps_out_of_other_folders(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "other than a parser" in cli("train-parser", "toy.conllu", "--out", tmp_path).err


def test_a_teacher_must_know_the_language(cli, tmp_path):
    (treebank := tmp_path / "toy.conllu").write_text("".join(map(to_conllu, TREES[:40])), "utf-8")
    command = ["train-parser", treebank, "--out", tmp_path / "toy", "--language", "xx", "--fast"]
    assert "a parser for en" in cli(*command, "--teacher", "accurate", "--text", treebank).err


def test_a_teacher_labels_a_language_without_spaces(tmp_path):
    shutil.copytree(FORMATS / "parser-2", folder := tmp_path / "teacher")
    ParserDescription.read(folder)._replace(language="zh").write(folder)
    (text := tmp_path / "text.txt").write_text("猫在睡觉。他说“狗追猫！”你好吗？\n" * 9, "utf-8")
    trees = labelling.label([text], 15, Parser(folder), tmp_path)
    assert [tree.text for tree in trees] == ["猫在睡觉。", '他说"狗追猫！"', "你好吗？"]
    assert len(labelling.score([text], 15, Parser(folder), tmp_path)) == 3


def test_text_with_nothing_to_label_is_refused_and_a_shadowed_folder_is_named(
    cli, encoder, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("toy.conllu").write_text("".join(map(to_conllu, TREES[:40])), "utf-8")
    Path("words.txt").write_text("kato\nhundo\n", "utf-8")
    command = ["train-parser", "toy.conllu", "--out", "fast", "--language", "xx", "--encoder", encoder]
    command += ["--fast", "--epochs", 1]
    assert "no sentence" in cli(*command, "--teacher", FORMATS / "parser-1", "--text", "words.txt").err
    name = cli(*command).out.partition("--pipeline ")[2].partition(",")[0]
    assert own_parser(name).description.language == "xx"


@pytest.mark.parametrize("sample", ["parser-1", "parser-2"])
def test_the_stored_sample_still_parses(sample):
    tree = parsing.tree("katon hundo vidas dela domo", pipeline=FORMATS / sample)
    assert [token[:7] for token in tree.tokens] == [
        token[:7] for token in sentence("hundo", "kato", "vid", True).tokens
    ]
