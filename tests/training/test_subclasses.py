"""A user's subclass of a shipped model, and models that read their own words while a batch is compiled."""

from threading import Event, Thread

import numpy as np
import pytest

import pregroup
from contraction import Network
from pregroup import Model, PregroupError
from pregroup.experiments import phrases
from pregroup.semantics import Tables
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.counting import CopySubject
from pregroup.semantics.random import RandomModel
from pregroup.training import Encoder, train

CLAUSE = phrases.transitive("chef", "make", "soup")


class Pointwise(Model):
    words_at_once = 8

    def dimension(self, atom):
        return 2

    def parameters(self, boxes):
        return Tables(len(boxes), count=np.array([[1.0, len(box.lemma)] for box in boxes]))

    def assemble(self, box, arrays):
        axes = (0,) * len(box.outputs + box.inputs)
        return Network(tuple(arrays.values()), ((0,),) * len(arrays), axes)


def test_a_change_to_what_the_base_class_gave_counts():
    class Twice(RandomModel):
        def parameters(self, boxes):
            words = super().parameters(boxes)
            for own in words:
                own["core/0"] = 2 * own["core/0"]
            return words

    plain, twice = (pregroup.embed([CLAUSE], kind({"n": 3, "s": 3}, 0)) for kind in (RandomModel, Twice))
    np.testing.assert_allclose(twice, 2**3 * plain, rtol=1e-5)


def test_tables_take_any_name_or_none_and_need_a_row_for_each_word():
    class Shared(Pointwise):
        def parameters(self, boxes):
            return Tables(len(boxes))

        def shared_parameters(self, box):
            return {"all": np.array([1.0, 2.0])}

    assert pregroup.embed([CLAUSE], Pointwise()).tolist() == [[1, 4**3]]
    assert pregroup.embed([CLAUSE], Shared()).tolist() == [[1, 2**3]]
    with pytest.raises(PregroupError, match="'vector' needs a row for each of 2 words, and has 1"):
        Tables(2, vector=np.ones((1, 5)))


def test_a_cast_that_is_a_word_does_not_start_the_catalogue_afresh_in_mid_batch(clauses, tree):
    """Under a random model a cast is a word, which is made only once the block's own words are."""
    pytest.importorskip("torch")
    cast = tree("cooks=cook/NOUN/2/nsubj sleep/VERB/3/csubj annoys=annoy/VERB/0/root chefs=chef/NOUN/3/obj")
    sentences, small = [CLAUSE, cast, phrases.transitive("child", "test", "pie")], Model.random(n=3, s=3)
    small.cached_words = 1
    rows = [
        pregroup.embed(sentences, train(clauses, model=model, epochs=1))
        for model in (small, Model.random(n=3, s=3))
    ]
    np.testing.assert_allclose(*rows, rtol=1e-5)


def test_a_trained_subclass_that_overrides_word_keeps_its_function_words(clauses, tree):
    pytest.importorskip("torch")

    class Mine(AffineModel):
        def word(self, box):
            return super().word(box)

    either, base = tree("tea/NOUN/0/root or/CCONJ/3/cc milk/NOUN/1/conj"), Model.load(composition="affine")
    trained = train(clauses, model=Mine(base.lexicon), epochs=0)
    np.testing.assert_allclose(pregroup.embed([either], trained), pregroup.embed([either], base), atol=1e-5)
    assert trained.closing(pregroup.Type("s")).output == base.closing(pregroup.Type("s")).output


def test_boxes_that_are_functions_refuse_what_they_could_not_train_or_run(counted):
    pytest.importorskip("torch")

    class Scaled(Pointwise):
        def assemble(self, box, arrays):
            return super().assemble(box, {"count": 2 * arrays["count"]})

    for model, cause in (Scaled(), "as it is"), (Model.load(counted, "add"), "an axis for each of its wires"):
        with pytest.raises(PregroupError, match=cause):
            Encoder(model, lambda word, inputs, result: result)([CLAUSE])


def test_two_threads_that_rescale_words_do_not_wait_for_each_other(counted):
    """One holds the model for a batch. The other is in the midst of rescaling a word."""
    is_rescaling, is_batching = Event(), Event()

    class Meeting(CopySubject):
        safe_log_size = 0

        def admit(self, diagrams, memory_limit):
            is_batching.set()

    model, diagram = Meeting(Model.load(counted).lexicon), pregroup.parse(CLAUSE)
    word = model._rescaled.word

    def slow_word(box):
        is_rescaling.set()
        is_batching.wait(0.1)
        return word(box)

    model._rescaled.word = slow_word
    single = Thread(target=model.interpret, args=[diagram], daemon=True)
    batch = Thread(target=pregroup.embed, args=[[diagram], model], daemon=True)
    single.start()
    assert is_rescaling.wait(30)
    batch.start()
    for thread in single, batch:
        thread.join(10)
        assert not thread.is_alive()
