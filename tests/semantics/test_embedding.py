import gc
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pregroup
from pregroup import Model, PregroupError
from pregroup.compiler import collector_paused


def small_blocks(**dimensions):
    model = Model.random(**dimensions)
    model.batch_size = 1
    return model


def test_streaming_gives_the_rows_of_one_batch(trees):
    whole = pregroup.compile_batch(trees.values(), Model.random(n=4, s=4)).evaluate()
    assert_allclose(pregroup.embed(iter(trees.values()), small_blocks(n=4, s=4)), whole, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("model", [Model.random(n=3, s=2), small_blocks(n=3, s=2)])
def test_outputs_of_two_sizes_are_refused_until_a_goal_is_given(model, trees):
    mixed = [trees["big dogs"], trees["dogs sleep"]]
    for call in (
        pregroup.embed,
        pregroup.compile_batch,
        lambda pair, model: pregroup.similarity(*pair, model),
    ):
        with pytest.raises(PregroupError, match="goal="):
            call(mixed, model)
    assert pregroup.embed(mixed, model, goal="n").shape == (2, 3)
    assert -1 <= pregroup.similarity(*mixed, model, goal="s") <= 1


@pytest.mark.parametrize("model", [Model.random(n=3, s=2), small_blocks(n=3, s=2)])
def test_punctuation_alone_is_a_zero_row_of_the_others_size(model, trees, build, caplog):
    rows = pregroup.embed([build("!/PUNCT/0/root"), trees["big dogs"]], model)
    assert rows.shape == (2, 3) and not rows[0].any() and rows[1].all()
    assert "'!'" in caplog.text


@pytest.mark.parametrize("mark", ["...", "....", "¿", "__", "%", "+", ":-)", "😀"])
def test_a_lone_symbol_has_a_vector_unless_it_is_punctuation(mark, caplog):
    tree = pregroup.Tree([pregroup.Token(1, mark, mark, "SYM", 0, "root")], mark)
    is_punctuation = mark in ("...", "....", "¿", "__")
    assert pregroup.embed([tree], Model.random()).any() != is_punctuation
    assert ("punctuation alone" in caplog.text) == is_punctuation


def test_no_sentences_give_no_rows():
    assert pregroup.embed([], Model.random(n=3, s=2)).shape == (0, 2)
    assert len(pregroup.compile_batch([], Model.random()).evaluate()) == 0


def test_a_failing_sentence_raises_with_its_number(trees):
    with pytest.raises(PregroupError, match="sentence 2"):
        pregroup.embed([trees["dogs sleep"], 5], Model.random())


def test_similarity_is_the_cosine_of_the_rows(trees):
    model, pair = Model.random(), [trees["dogs chase cats"], trees["cats chase dogs"]]
    a, b = pregroup.embed(pair, model)
    assert pregroup.similarity(*pair, model) == pytest.approx(
        a @ b / np.linalg.norm(a) / np.linalg.norm(b), rel=1e-4
    )


@pytest.mark.parametrize("modules", [0, 1_000])
def test_only_a_large_import_in_a_pause_is_followed_by_a_full_collection(modules, monkeypatch):
    collections = []
    monkeypatch.setattr(gc, "collect", lambda: collections.append(None))
    with collector_paused():
        for number in range(modules):
            monkeypatch.setitem(sys.modules, f"a_library.part_{number}", sys)
    assert gc.isenabled()
    assert len(collections) == bool(modules)
