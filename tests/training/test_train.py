from itertools import combinations

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon, LexiconError
from pregroup import Model, PregroupError, limits
from pregroup.experiments import phrases
from pregroup.training import train

torch = pytest.importorskip("torch")


def sentences(examples):
    return [example[0] for example in examples]


def same_weights(a, b):
    return all(
        np.array_equal(x, y) for x, y in zip((*a.weights, *a.readout), (*b.weights, *b.readout), strict=True)
    )


@pytest.mark.parametrize("options", [{}, {"rank": 3}, {"n": 5, "s": 2}, {"n": 2, "s": 5, "rank": 4}])
def test_it_generalises_to_new_sentences(clauses, options):
    held = clauses[::5]
    model = train([example for example in clauses if example not in held], **options)
    assert model.predict(sentences(held)) == [label for _, label in held]
    assert max(weight.ndim for weight in model.weights) == (2 if "rank" in options else 3)


def test_it_learns_who_did_what_to_whom():
    order = list(combinations(["lion", "fox", "hen", "worm"], 2))
    examples = [(phrases.transitive(a, "eat", b), 1) for a, b in order]
    examples += [(phrases.transitive(b, "eat", a), 0) for a, b in order]
    assert train(examples).predict(sentences(examples)) == [1] * 6 + [0] * 6


@pytest.mark.parametrize("composition", ["copy-subject", "relational", "add", "multiply", "frobenius-sum"])
def test_from_a_lexicon(clauses, counted, composition):
    probes = [phrases.noun("pie"), phrases.noun("soup")]
    before = pregroup.embed(probes, Model.load(counted, composition))
    untrained = train(clauses, lexicon=counted, composition=composition, epochs=0)
    np.testing.assert_allclose(pregroup.embed(probes, untrained), before)
    model = train(clauses, lexicon=counted, composition=composition)
    assert model.score(clauses) == 1
    assert np.isclose(pregroup.embed(probes, model), before).all(axis=1).tolist() == [True, False]


def test_the_affine_model_keeps_its_constant_coordinate_and_shares_its_maps(clauses):
    model = train(clauses, lexicon="starter", composition="affine", epochs=5)
    assert model.score(clauses) == 1
    assert model.predict([phrases.transitive("baker", "cook", "bread")]) == ["food"]
    nouns = [
        model.weights[numbers["vector"]] for box, numbers in model.words.entries.items() if not box.inputs
    ]
    assert {noun[0] for noun in nouns} == {1} and not any(noun[-96:].any() for noun in nouns)
    written = model.weights[model.words.shared["write"]]
    assert not np.allclose(written, model.base._write) and not written[0].any()


def test_a_long_sentence_trains_its_words(counted, caplog):
    long = [(f"The chef makes {'soup and cake and ' * 25}{thing}.", thing) for thing in ("pie", "servers")]
    start, model = (train(long, lexicon=counted, composition="multiply", epochs=epochs) for epochs in (0, 2))
    assert not any(np.array_equal(a, b) for a, b in zip(start.weights, model.weights, strict=True))
    assert "will not train" not in caplog.text


def test_very_long_sentences_stay_in_range():
    long = [(" and ".join([f"the old {noun} sees a big {noun}"] * 60), noun) for noun in ("cat", "dog")]
    model = train(long, epochs=10, learning_rate=0.1)
    assert np.finfo(np.float32).max < np.abs(pregroup.embed(sentences(long), model)).max() < np.inf


def test_words_that_a_model_leaves_out_get_a_notice(clauses, counted, caplog):
    train(clauses, lexicon=counted, composition="verb", epochs=1)
    assert "will not train" in caplog.text


def test_scored_pairs(clauses):
    pairs = [(a, b, 90 if x == y else 10) for (a, x), (b, y) in combinations(clauses[::3], 2)]
    model = train(pairs, epochs=60)
    assert model.predict(pairs) == pytest.approx([score for _, _, score in pairs], abs=15)
    assert model.score(pairs) > 0.8


@pytest.mark.parametrize("is_paired", [False, True])
def test_numpy_gives_the_loss_that_torch_kept(clauses, is_paired):
    if is_paired:
        clauses = [(a, b, len(b.text)) for (a, _), (b, _) in combinations(clauses[::3], 2)]
    examples, dev = clauses[:14], clauses[14:]
    model = train(examples, dev, epochs=4)
    if is_paired:
        errors = np.subtract(model.predict(dev), [score for _, _, score in dev])
        loss = np.mean(errors**2) / np.var([score for _, _, score in examples])
    else:
        right = [model.labels.index(label) for _, label in dev]
        loss = -np.log(model.probabilities(sentences(dev))[range(len(dev)), right]).mean()
    best = max(model.history, key=lambda epoch: (epoch.dev_score, -epoch.dev_loss))
    assert loss == pytest.approx(best.dev_loss, rel=1e-3)


def test_a_batch_mixes_clauses_and_nouns(clauses):
    mixed = clauses + [
        (phrases.object_relative(clause.tokens[2].text, "chef", "make"), label)
        for clause, label in clauses[:4]
    ]
    assert {str(pregroup.parse(sentence).type) for sentence in sentences(mixed)} == {"s", "n"}
    model = train(mixed, n=6, s=3)
    assert model.score(mixed) == 1 and pregroup.embed(sentences(mixed), model).shape == (28, 3)


def test_unseen_words_back_off_by_type(clauses, caplog):
    new = [phrases.transitive("wombat", "juggle", thing) for thing in ("soup", "server")]
    assert train(clauses).predict(
        [*new, phrases.modified_transitive("odd", "chef", "make", "odd", "cake")]
    ) == [
        "food",
        "tech",
        "food",
    ]
    assert "'wombat', 'juggle'" in caplog.text


def test_the_seed_decides_the_run(clauses):
    first, again, other = (
        train(clauses, epochs=2, batch_size=5, holdout=0.2, seed=seed) for seed in (1, 1, 2)
    )
    assert same_weights(first, again) and first.history == again.history != other.history


def test_early_stopping_keeps_the_best_epoch(clauses):
    contrary = [(sentence, {"food": "tech", "tech": "food"}[label]) for sentence, label in clauses]
    model = train(clauses, contrary, patience=3)
    assert len(model.history) == 4 and same_weights(model, train(clauses, epochs=1))
    assert model.plot().axes[0].lines[1].get_ydata().tolist() == [epoch.dev_loss for epoch in model.history]


def test_decay_holds_words_near_their_start(clauses):
    start, free, held = (train(clauses, **options) for options in ({"epochs": 0}, {}, {"decay": 0.5}))
    moved = [
        sum(np.abs(a - b).sum() for a, b in zip(m.weights, start.weights, strict=True)) for m in (free, held)
    ]
    assert moved[1] < moved[0] / 3


def test_the_optimiser_is_adam_in_units_of_each_row():
    from pregroup.training.optimiser import RowAdam

    ours = torch.tensor([[30.0, -40.0]], requires_grad=True)
    theirs = ours.detach().clone().requires_grad_()
    optimisers = RowAdam(ours, 0.01), torch.optim.Adam([theirs], lr=0.01 * 1250**0.5)
    for _ in range(20):
        theirs.grad = None
        for weight, optimiser in zip((ours, theirs), optimisers, strict=True):
            (weight - 25).pow(4).sum().backward()
            optimiser.step()
    torch.testing.assert_close(ours, theirs, rtol=1e-4, atol=0)


@pytest.mark.parametrize("from_lexicon", [False, True])
def test_a_resumed_run_equals_an_uninterrupted_one(clauses, counted, tmp_path, from_lexicon):
    options = {
        "epochs": 6,
        "batch_size": 7,
        "holdout": 0.2,
        "decay": 0.01,
        "lexicon": counted if from_lexicon else None,
    }

    def interrupt(epoch):
        if epoch.number == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(clauses, checkpoint=tmp_path / "state", on_epoch=interrupt, **options)
    later = []
    resumed = train(clauses, checkpoint=tmp_path / "state", on_epoch=later.append, **options)
    whole = train(clauses, **options)
    assert (
        tuple(later) == whole.history[3:]
        and resumed.history == whole.history
        and same_weights(resumed, whole)
    )


def test_a_checkpoint_serves_only_its_own_run(clauses, counted, tmp_path):
    train(clauses, epochs=2, checkpoint=tmp_path / "state")
    for examples, options, cause in [
        (clauses, {"seed": 1}, "seed"),
        (clauses[1:], {}, "examples"),
        (clauses, {"epochs": 1}, "past that number"),
    ]:
        with pytest.raises(PregroupError, match=cause):
            train(examples, checkpoint=tmp_path / "state", **options)
    with pytest.raises(PregroupError, match="other than a checkpoint"):
        train(clauses, checkpoint=counted)
    with pytest.raises(LexiconError, match="other files"):
        train(clauses, checkpoint=tmp_path)
    assert len(Lexicon.load(counted).words) == 10


def test_a_trained_model_trains_on(clauses, tmp_path):
    first = train(clauses, epochs=3)
    first.save(tmp_path / "first")
    second = train([(phrases.noun("pie"), 0), (phrases.noun("soup"), 1)], lexicon=tmp_path / "first")
    assert second.predict([phrases.noun("pie"), phrases.noun("soup")]) == [0, 1]
    verbs = [weight for weight in first.weights if weight.ndim == 3]
    np.testing.assert_array_equal([weight for weight in second.weights if weight.ndim == 3], verbs)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n": 0}, "n must be"),
        ({"learning_rate": float("nan")}, "learning rate"),
        ({"learning_rate": 1e30}, "overflowed"),
        ({"holdout": 0.99}, "leaves none"),
        ({"device": "abacus"}, "device 'abacus'"),
        ({"n": 2000}, f"limit of {limits.TRAINED_BYTES:,}"),
        ({"dev": [(phrases.noun("pie"), "dessert")]}, "no training example has 'dessert'"),
        ({"dev": [(phrases.noun("pie"), phrases.noun("pie"), 1)]}, "for labelled sentences"),
        ({"dev": [("", "food")]}, "example 1"),
        ({"dev": ["Cats purr."]}, r"give \(sentence, label\)"),
    ],
)
def test_mistakes_are_named(clauses, options, cause):
    with pytest.raises(PregroupError, match=cause):
        train(clauses, **options)


def test_a_lexicons_dimensions_must_match(clauses, counted):
    with pytest.raises(PregroupError, match="dimension of n is 6, not 4"):
        train(clauses, lexicon=counted, n=4)
