import re
from dataclasses import replace

import pytest

from pregroup import PregroupError, parsing, read_conllu
from pregroup.analysis.coreference import Mention, resolve
from pregroup.analysis.coreference.marks import entity_marks

pytestmark = pytest.mark.usefixtures("stored_trees")

# Words with the same number are one entity, and those with different numbers are not.
LINKS = [
    "Mary:1 met John:2 . He:2 smiled . She:1 left .",
    "He:1 visited London:2 . She:3 slept .",
    "The college:1 has a tradition:2 of service:3 . It:1 was founded in 1850 .",
    "The farmer:1 bought a tractor:2 . He:1 loves it:2 .",
    "The boys:1 found a ball:2 . They:1 kicked it:2 .",
    "John:1 met Bill:2 . He:1 admired him:2 .",
    "John:1 met Bill:2 . He:1 admired himself:1 .",
    "John:1 likes him:2 .",
    "Every student:1 lost their:1 keys .",
    "The woman:1 fed her:1 dog:2 . The dog:2 barked .",
    "Ann:1 fed her:1 dog:2 . Bob:3 fed his:3 dog:4 .",
    "A red car:1 stopped . A blue car:2 passed . The red car:1 left .",
    "A dog:1 barked . A dog:2 slept .",
    "Mary Smith:1 sang . John Walker:2 danced . Walker:2 smiled . Mary:1 waved .",
    "Ann Lee:1 is a poet . She:1 has a cat:2 . Lee:1 fed it:2 .",
    "Norton:1 made a living as a businessman , but he:1 lost his:1 fortune .",
    "Ann:1 bought two dogs:2 . Both:2 barked .",
    "Ann:1 bought two dogs:2 . Some:3 barked .",
    "The city:1 with its:1 walls survived .",
    "Mary Smith:1 met John Smith:2 .",
    "Mr. Jones:1 thanked Mrs. Jones:2 . She:2 laughed .",
    "The European Union:1 wrote a report . The EU:1 published it .",
    "Alice:1 is a poet . Bob:2 sleeps . The poet:1 writes .",
    "Bob:1 , a baker:1 , bought a car . The baker:1 smiled .",
    "When she:1 arrived , Alice:1 smiled .",
    "Alice:1 sings . “ I:2 love her:1 , ” Carol:2 said .",
    "I:1 saw you:2 . You:2 saw me:1 .",
]


def trees_of(text):
    return parsing.split(re.sub(r" (?=[.,”])|(?<=“) ", "", text))


def marked(text, *notes):
    """The trees of a text, with notes such as (1, 1, "Antecedent=dog") in MISC."""
    trees = trees_of(text)
    for sentence, id, note in notes:
        tokens = tuple(t._replace(misc=note) if t.id == id else t for t in trees[sentence].tokens)
        trees[sentence] = replace(trees[sentence], tokens=tokens)
    return trees


def chains(trees):
    return {entity.name: entity.mentions for entity in resolve(trees).entities}


@pytest.mark.parametrize("text", LINKS)
def test_phrases_are_linked_as_numbered(text):
    trees = trees_of(re.sub(r":\d", "", text))
    referents = resolve(trees).referents
    places = [(sentence, token) for sentence, tree in enumerate(trees) for token in tree.tokens]
    found, wanted = [], []
    for (sentence, token), word in zip(places, text.split(), strict=True):
        if ":" in word:
            found.append(referents[Mention(sentence, token.head if token.relation == "flat" else token.id)])
            wanted.append(word[-1])
    assert [found.index(entity) for entity in found] == [wanted.index(number) for number in wanted]


@pytest.mark.parametrize("text", ["Ann and Bob left. They danced.", "Ann met Bob. They danced."])
def test_they_is_a_group_with_members(text):
    entities = resolve(trees_of(text)).entities
    (group,) = (entity for entity in entities if (1, 1) in entity.mentions)
    assert group.name == "Ann and Bob"
    assert [entities[member].name for member in group.members] == ["Ann", "Bob"]


@pytest.mark.parametrize("second", ["It rains.", "It seems that dogs bark.", "It is clear that Ann left."])
def test_it_may_refer_to_nothing(second):
    assert Mention(1, 1) not in resolve(trees_of(f"The car stopped. {second}")).referents


def test_candidates_all_agree_and_the_first_is_the_antecedent():
    found = resolve(trees_of("Mary gave Alice a book in London. She smiled."))
    assert found.candidates(1, 1) == (Mention(0, 1), Mention(0, 3))
    assert found.antecedent(1, 1) == Mention(0, 1)
    assert found.antecedent(0, 3) is None


def test_speaker_comments_tell_one_i_from_another():
    turns = [("Ann", "Bob"), ("Bob", "Ann")]
    trees = [
        replace(tree, metadata=(("speaker", speaker), ("addressee", addressee)))
        for tree, (speaker, addressee) in zip(trees_of("I like you. I like you."), turns, strict=True)
    ]
    assert [entity.mentions for entity in resolve(trees).entities] == [[(0, 1), (1, 3)], [(0, 3), (1, 1)]]


@pytest.mark.parametrize("value", ["alice", "Alice", "1.3"])
def test_an_antecedent_mark_overrides_the_rules(value):
    trees = marked("Mary met Alice. She smiled.", (1, 1, f"Antecedent={value}"))
    assert chains(trees) == {"Mary": [(0, 1)], "Alice": [(0, 3), (1, 1)]}


def test_a_mark_can_say_that_there_is_no_antecedent():
    assert chains(marked("Mary sang. She smiled.", (1, 1, "Antecedent=none")))["she"] == [(1, 1)]


@pytest.mark.parametrize("value", ["carol", "1.9", "3.1", "2.2", "0.1"])
def test_a_mark_that_points_to_no_earlier_word_is_refused(value):
    with pytest.raises(PregroupError, match=r"the mark on 'She' \(2.1\) points to"):
        resolve(marked("Mary sang. She smiled.", (1, 1, f"Antecedent={value}")))


@pytest.mark.parametrize(
    "opens, closes, single",
    [("(e2-person-2", "e2)", "(e2-person-1)"), ("(person-2", "person-2)", "(person-2)"), ("(7", "7)", "7")],
)
def test_entity_marks_override_the_rules(opens, closes, single):
    notes = (0, 3, f"Entity={opens}"), (0, 4, f"Entity={closes}"), (1, 1, f"Entity={single}")
    assert chains(marked("Mary met the poet. She smiled.", *notes))["poet"] == [(0, 4), (1, 1)]


def test_a_marked_corpus_gives_exactly_its_own_entities(data):
    trees = list(read_conllu(data / "treebanks/en_gum-ud-dev.conllu.gz"))[:30]
    gold, found = entity_marks(trees), resolve(trees).referents
    pairs = {(entity, found[mention]) for mention, entity in gold.items()}
    assert len(pairs) == len(set(gold.values())) == len({ours for _, ours in pairs}) > 100
