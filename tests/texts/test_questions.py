import json
import pickle
import random
from pathlib import Path

import pytest

from pregroup import PregroupError, parse_text, texts

torch = pytest.importorskip("torch")

SAMPLE = Path(__file__).parent.parent / "formats/questions-1"


def stories(count, length, seed, people=("Mary", "John"), places=("garden", "kitchen", "office")):
    """Those who visit a place are there, and those who imagine it are not."""
    choose, examples = random.Random(seed), []
    for _ in range(count):
        moves = [(person, "visited", choose.choice(places)) for person in people]
        moves += [tuple(map(choose.choice, (people, ("visited", "imagined"), places))) for _ in range(length)]
        person, asked = choose.choice(people), choose.choice(places)
        place = next(place for who, verb, place in reversed(moves) if (who, verb) == (person, "visited"))
        story = " ".join("{} {} the {}.".format(*move) for move in moves)
        polar = (f"Is {person} in the {asked}?", "yes" if asked == place else "no")
        examples.append((story, *choose.choice([(f"Where is {person}?", place), polar])))
    return examples


@pytest.fixture(scope="module")
def model():
    return texts.train(stories(150, 3, seed=0), steps=150)


def test_gates_learned_on_short_stories_answer_long_ones_with_other_names(model):
    assert model.score(stories(30, 25, seed=1, people=("Alice", "Bob"), places=("museum", "park"))) >= 0.95


def test_the_score_is_the_share_of_right_predictions(model):
    examples = stories(10, 2, seed=2)
    assert model.predict([example[:2] for example in examples]) == [answer for *_, answer in examples]
    spoiled = [(s, q, "attic" if n < 3 else a.upper()) for n, (s, q, a) in enumerate(examples)]
    assert model.score(spoiled) == 0.7


def test_a_story_may_be_sentences_or_a_text_and_may_have_pronouns(model):
    sentences = ["Mary visited the garden.", "She visited the office."]
    for story in (sentences, " ".join(sentences), parse_text(sentences)):
        assert model.predict(story, "Where is Mary?") == "office"


def test_an_unknown_word_is_noticed(model, caplog):
    model.predict("Mary painted the garden.", "Where is Mary?")
    assert "no gate was learned for paint" in caplog.text


def test_training_is_repeatable_and_leaves_the_global_seed_alone():
    state = torch.get_rng_state()
    first, second = (texts.train(stories(4, 1, seed=0), steps=2)._weights for _ in range(2))
    assert all((first[name] == second[name]).all() for name in first)
    assert torch.equal(state, torch.get_rng_state())


def test_a_saved_model_gives_the_same_answers(model, tmp_path, cli):
    model.save(tmp_path / "model")
    examples = stories(10, 4, seed=3)
    assert texts.load(tmp_path / "model").predict(examples) == model.predict(examples)
    assert pickle.loads(pickle.dumps(model)).predict(examples) == model.predict(examples)  # noqa: S301
    story, question, answer = examples[0]
    assert cli("text", story, "--ask", question, "--trained", tmp_path / "model").out == f"{answer}\n"


def test_the_stored_sample_still_answers():
    assert texts.load(SAMPLE).score(stories(10, 4, seed=4)) == 1


def test_other_folders_are_neither_opened_nor_replaced(model, tmp_path):
    from lexicon import Lexicon

    Lexicon.from_vectors({"dog": [1.0]}).save(tmp_path / "words")
    for act in (texts.load, model.save):
        with pytest.raises(PregroupError, match="something other than a question model"):
            act(tmp_path / "words")
    model.save(tmp_path / "model")
    manifest = json.loads((tmp_path / "model/lexicon.json").read_text())
    manifest["settings"]["questions"]["version"] = 2
    (tmp_path / "model/lexicon.json").write_text(json.dumps(manifest))
    with pytest.raises(PregroupError, match="newer format version 2"):
        texts.load(tmp_path / "model")


@pytest.mark.parametrize(
    "examples, message",
    [
        ([], "no examples"),
        ("Ann left.", "give a list"),
        ([("Ann left.", "Who left?")], "example 1 must be a story, a question and an answer"),
        ([("Ann left.", "Who left?", " ")], "answer of example 1"),
        ([("Ann left.", "Who left?", "Ann"), ("", "Who left?", "Ann")], "example 2: the story is empty"),
    ],
)
def test_bad_examples_are_named(examples, message):
    with pytest.raises(PregroupError, match=message):
        texts.train(examples)


def test_reading_numbered_stories(tmp_path):
    path = tmp_path / "stories.txt"
    path.write_text("1 A left.\n2 Who? \tA\t1\n3 B left.\n4 Who?\tB\t3\n\n1 C left.\n2 Who?\tC\n")
    wanted = [("A left.", "Who?", "A"), ("A left.\nB left.", "Who?", "B"), ("C left.", "Who?", "C")]
    assert texts.read_stories(path) == wanted
    path.write_text("1 A left.\nWho?\tA\n")
    with pytest.raises(PregroupError, match="line 2 must be a number"):
        texts.read_stories(path)
