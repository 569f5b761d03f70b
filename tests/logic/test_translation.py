"""Sentences of each construction, checked by what they say of one small world."""

from itertools import islice

import pytest

from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.logic import SCALES, UntreatedError, World, entails, readings
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.tree import Token, Tree


def rows(text):
    return [row.split() for row in text.split(", ")]


TOWN = World.from_dict(
    {
        "entities": [*rows("alice bob carol rex fido spot tom emma ulysses tail")[0], "New York"],
        "props": {
            name: members.split()
            for name, members in {
                "student": "alice bob",
                "teacher": "carol",
                "person": "alice bob carol",
                "dog": "rex fido spot",
                "cat": "tom",
                "book": "emma ulysses",
                "tail": "tail",
                "red": "emma",
                "brown": "rex fido",
                "bark": "rex fido",
                "sleep": "alice tom",
                "sing": "alice bob",
                "dance": "bob",
                "live": "carol",
                "hungry": "rex",
            }.items()
        },
        "relns": {
            "read": rows("alice emma, bob emma, bob ulysses"),
            "write": rows("carol emma"),
            "like": rows("alice bob, bob alice, carol carol"),
            "own": rows("alice rex, bob fido, bob spot"),
            "feed": rows("alice rex, bob fido"),
            "have": rows("rex tail, alice rex, bob fido, bob spot"),
            "give": rows("carol alice emma"),
            "in": [["carol", "New York"]],
            "want": rows("bob swimming"),
        },
        "events": [{"id": "swimming", "predicate": "swim", "args": ["bob"]}],
        "measures": {"height": {"alice": 160, "bob": 180, "carol": 160, "rex": 80}},
    }
)

TRUE_AND_FALSE = [
    ("No cat barks.", "No dog barks."),
    ("Not every dog barks.", "Not every student sings."),
    ("At least two of the dogs bark.", "More than two dogs bark."),
    ("Two thirds of the dogs bark.", "Half of the dogs bark."),
    ("Only dogs bark.", "Only students sleep."),
    ("The students all sing.", "The students all dance."),
    ("Everyone likes someone.", "Someone likes everyone."),
    ("Every brown dog barks.", "Every red book was written by a student."),
    ("A dog with no tail barks.", "A dog with no tail is hungry."),
    ("Every student who dances owns two dogs.", "Every student who sings owns two dogs."),
    ("The book that Carol wrote is red.", "Every book Bob read is red."),
    ("Every student whose dog barks sings.", "Every student whose dog barks dances."),
    ("Alice and Bob sing.", "Alice and Bob dance."),
    ("Alice or Bob dances.", "Neither Alice nor Bob dances."),
    ("Bob sings and dances.", "Alice sings and dances."),
    ("Carol does not sing or dance.", "Alice does not sing or dance."),
    ("Carol never sings or dances.", "Bob never sleeps or dances."),
    ("Carol does not sing nor dance.", "Bob does not sleep nor dance."),
    ("Alice sleeps, but Bob does not sleep.", "Bob sleeps, or Alice dances."),
    ("Alice owns and feeds a hungry dog.", "Bob owns and feeds two dogs."),
    ("Every book was read by a student.", "Every book was written."),
    ("Carol gave Alice a book.", "Carol gave Bob a book."),
    ("Carol gave a book to Alice.", "Alice gave a book to Carol."),
    ("Alice was given a book.", "A book was given to Bob by Carol."),
    ("Bob reads.", "Carol reads."),
    ("Carol lives in New York.", "Alice lives in New York."),
    ("Alice's dog is hungry.", "Bob's dog is hungry."),
    ("Carol likes herself.", "Alice likes herself."),
    ("Alice and Bob like each other.", "Alice and Carol like each other."),
    ("Every student who owns a brown dog feeds it.", "Every student who owns a dog feeds it."),
    ("If a dog is hungry, it barks.", "If a dog barks, it is hungry."),
    ("Alice sings. She sleeps.", "Bob sings. He sleeps."),
    ("Bob wants to swim.", "Alice wants to swim."),
    ("Bob can swim.", "Bob never swims."),
    ("Bob has more dogs than Alice.", "Bob has fewer dogs than Alice."),
    ("Bob has one more dog than Alice.", "Bob has two more dogs than Alice."),
    ("Bob has an even number of dogs.", "Alice has an even number of dogs."),
    ("The number of dogs is three.", "The number of dogs is more than three."),
    ("Alice is as tall as Carol.", "Alice is shorter than Carol."),
    ("Alice is twice as tall as Rex.", "Bob is less tall than Alice."),
    ("The tallest student dances.", "The shortest student dances."),
]


@pytest.mark.parametrize(("true", "false"), TRUE_AND_FALSE, ids=[pair[0] for pair in TRUE_AND_FALSE])
def test_constructions(true, false):
    assert [TOWN.evaluate(readings(text)[0]) for text in (true, false)] == [True, False]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who sleeps?", ["alice", "tom"]),
        ("Who read every book?", ["bob"]),
        ("Which dogs bark?", ["rex", "fido"]),
        ("Which book did every student read?", ["emma"]),
        ("What did Carol write?", ["emma"]),
        ("Who is the tallest student?", ["bob"]),
        ("Where does Carol live?", ["New York"]),
        ("How many dogs does Bob own?", [2]),
        ("Which cat barks?", []),
    ],
)
def test_questions(question, answer):
    assert TOWN.answer(readings(question)[0]) == answer


def test_the_table_of_gradable_adjectives_can_be_replaced():
    sentence = "Bob is smarter than Alice."
    with pytest.raises(PregroupError, match="no measure `smart`"):
        TOWN.evaluate(readings(sentence)[0])
    assert TOWN.evaluate(readings(sentence, scales={**SCALES, "smart": ("height", 1)})[0])
    assert not TOWN.evaluate(readings(sentence, scales={"smart": ("height", -1)})[0])


@pytest.mark.parametrize(
    "sentence",
    ["There is no cat in the garden.", "There is a dog that likes every cat.", "Alice read a book"],
)
def test_the_tree_is_that_of_the_diagram(sentence):
    assert readings(sentence).article[0].tokens == parsing.parse(sentence).tree.tokens


def tree(*rows):
    return Tree(tuple(Token(n, word, word, *rest) for n, (word, *rest) in enumerate(rows, 1)), "")


def test_a_gapped_clause_borrows_the_verb():
    first = [("Alice", "PROPN", 2, "nsubj"), ("like", "VERB", 0, "root"), ("tea", "NOUN", 2, "obj")]
    gapped = tree(*first, ("Bob", "PROPN", 2, "conj"), ("coffee", "NOUN", 4, "orphan"))
    whole = tree(
        *first, ("Bob", "PROPN", 5, "nsubj"), ("like", "VERB", 2, "conj"), ("coffee", "NOUN", 5, "obj")
    )
    assert readings(gapped)[0] == readings(whole)[0]


@pytest.mark.parametrize(
    ("sentence", "construction"),
    [
        ("Why does Alice sleep?", "a question with 'why'"),
        ("Every second dog barks.", "an ordinal after a universal"),
        ("Alice knows that Bob is.", "an elided predicate"),
        (tree(("sleep", "VERB", 0, "root"), ("well", "ADV", 1, "novel")), "the relation novel"),
    ],
)
def test_a_construction_with_no_treatment_is_named(sentence, construction):
    with pytest.raises(UntreatedError, match=f"no logical form for {construction}"):
        readings(sentence)


@pytest.mark.parametrize("relation", ["nmod", "conj", "acl:relcl", "ccomp", "amod"])
@pytest.mark.parametrize("length", [49, 1000])
@pytest.mark.parametrize("shape", ["chain", "fan"])
def test_long_sentences_are_translated_or_refused(relation, length, shape):
    tag = {"amod": "ADJ", "ccomp": "VERB", "acl:relcl": "VERB"}.get(relation, "NOUN")
    words = [(f"word{n}", tag, n if shape == "chain" else 1, relation) for n in range(1, length)]
    try:
        assert len(readings(tree(("word", "NOUN", 0, "root"), *words))[0].predicates) >= length
    except PregroupError as error:
        assert "nested" in str(error)


def test_most_of_a_treebank_gets_a_term_that_mentions_its_words(data):
    trees = read_conllu(data / "treebanks" / "en_ewt-ud-dev.conllu.gz")
    sample = [t for t in islice(trees, 0, None, 3) if 3 < len(t.tokens) <= 20 and t.text.endswith(".")]
    good = 0
    for sentence in sample:
        try:
            term = readings(sentence)[0]
        except UntreatedError:
            continue
        assert not term.free and term.type == "t"
        content = [t.lemma.lower() for t in sentence.tokens if t.tag in ("NOUN", "PROPN", "VERB", "ADJ")]
        good += all(lemma in str(term) for lemma in content)
    assert good >= 0.85 * len(sample)


@pytest.mark.parametrize(
    ("sentence", "same"),
    [
        ("Ann is anything but shy.", "Ann is not shy."),
        ("The task was anything but a success.", "The task was not a success."),
        ("A man is sought by police.", "Police seek a man."),
        ("Two unicorns were sought by a man.", "A man sought two unicorns."),
        ("Although she was tired, Ann left.", "Although Ann was tired, she left."),
    ],
)
def test_two_wordings_have_one_term(sentence, same):
    assert readings(sentence)[0] == readings(same)[0]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("Organized by management, the event drew a crowd.", "Management organized the event.", "entailment"),
        ("Founded by Ann, the firm does not make cars.", "Ann founded the firm.", "entailment"),
        ("Ann needs a car, although the pay is low.", "The pay is low.", "entailment"),
        ("Ann left although she was tired.", "Ann was tired.", "entailment"),
        ("No unicorn was sought by a man.", "A man sought a unicorn.", "contradiction"),
        ("A unicorn was not sought by a man.", "No unicorn was sought by a man.", "neutral"),
        ("Some books were not requested by Ann.", "Ann did not request any books.", "neutral"),
        ("Few doctors are needed by a patient.", "A patient needs few doctors.", "neutral"),
        (
            "A customer requested at most two tickets.",
            "At most two tickets were requested by a customer.",
            "neutral",
        ),
        ("No ticket was requested by every customer.", "Not every customer requested a ticket.", "neutral"),
        ("No student failed although he studied.", "No student failed.", "neutral"),
        ("It did not rain.", "Although it rained, no student left.", "contradiction"),
        ("A unicorn was not sought by a man.", "There is a unicorn.", "neutral"),
        ("Every ticket was requested by a customer.", "A customer requested every ticket.", "neutral"),
    ],
)
def test_an_agent_or_a_concession_is_outside_what_is_denied_or_sought(premise, hypothesis, label):
    pytest.importorskip("z3")
    assert entails([premise], hypothesis).label == label


@pytest.mark.parametrize(
    ("premise", "hypothesis", "follows"),
    [
        ("Ann was killed, allegedly by Bob.", "Bob killed Ann.", False),
        ("Ann was killed, allegedly by Bob.", "Ann was killed.", True),
        ("Ann saw a man, possibly from Rome.", "Ann saw a man from Rome.", False),
        ("Ann parked almost in the river.", "Ann parked in the river.", False),
        ("A dog jumped high in the air.", "A dog jumped in the air.", True),
        ("Rex is the oldest dog.", "Rex is the largest and oldest dog.", False),
        ("Rex is the largest and oldest dog.", "Rex is the largest dog.", True),
        ("The data came from books rather than from maps and charts.", "The data came from charts.", False),
    ],
)
def test_a_word_governs_all_of_its_phrase(premise, hypothesis, follows):
    pytest.importorskip("z3")
    assert (entails([premise], hypothesis).label == "entailment") is follows


@pytest.mark.parametrize(("pronoun", "owner"), [("her", "ann"), ("his", "student")])
def test_an_opening_pronoun_prefers_a_name_that_agrees_to_a_quantifier(pronoun, owner):
    term = str(readings(f"After {pronoun} talk, every student thanked Ann.")[0])
    assert f"reln have {term[term.index(f'prop {owner} ') :].split()[2][0]} " in term
