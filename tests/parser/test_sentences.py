"""The sentences in the files beside this one are model-labelled. Nothing was tuned on unseen.tsv."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

import pregroup
from pregroup import parsing
from pregroup.syntax.conllu import read_conllu, to_conllu

HERE = Path(__file__).parent


def types(diagram):
    return {(word.text, str(word.type)) for word in diagram.words}


def arcs(tree):
    return {f"{token.relation}({tree.token(token.head).text},{token.text})" for token in tree.tokens}


@pytest.mark.parametrize(
    ("name", "goal", "share"),
    [("textbook", "s", 1), ("misparsed", "s", 1), ("unseen", "s", 0.97), ("unseen", "n", 0.9)],
)
def test_short_sentences_get_the_textbook_types(name, goal, share, pipeline):
    cases = defaultdict(set)
    with (HERE / f"{name}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row.get("goal", "s") == goal:
                cases[row["sentence"]].add((row["word"], row["type"]))
    wrong = [
        text
        for (text, wanted), diagram in zip(
            cases.items(), parsing.parse_all(cases, pipeline=pipeline), strict=True
        )
        if str(diagram.type) != goal or not types(diagram) >= wanted
    ]
    assert len(wrong) <= (1 - share) * len(cases), wrong


def test_the_hard_cases_evaluate():
    model = pregroup.Model.random(n=4, s=4, seed=0)
    vectors = pregroup.embed((HERE / "hard.txt").read_text(encoding="utf-8").splitlines(), model)
    assert np.isfinite(vectors).all()
    assert vectors.any(axis=1).all()


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Most dogs chase cats", "nsubj(chase,dogs) obj(chase,cats) amod(dogs,Most)"),
        ("Do dogs chase cats?", "aux(chase,Do) nsubj(chase,dogs)"),
        ("Fewer than three dogs bark.", "nsubj(bark,dogs) advmod(three,Fewer) fixed(Fewer,than)"),
        ("The man who Mary does not love sleeps.", "obj(love,who) nsubj(sleeps,man) aux(love,does)"),
        ("The man Mary loves sleeps.", "acl:relcl(man,loves) nsubj(sleeps,man)"),
        ("Eating salted and smoked meats is risky.", "csubj(risky,Eating) obj(Eating,meats)"),
        ("Alice likes tea and Bob coffee.", "obj(likes,tea) conj(likes,Bob) orphan(Bob,coffee)"),
        ("Alice, my sister, sleeps.", "appos(Alice,sister) nsubj(sleeps,Alice)"),
        ("If Bob sings, Alice leaves.", "advcl(leaves,sings) nsubj(sings,Bob)"),
        ("The student whose dog is hungry sleeps.", "nsubj(sleeps,student) nmod:poss(dog,whose)"),
        ("Ingrid Knudsen crossed Harbour Bridge.", "flat(Ingrid,Knudsen) compound(Bridge,Harbour)"),
        ("Alice bought and Bob cooked the fish.", "obj(bought,fish)"),
        ("Dogs bark and chase cats.", "obj(chase,cats)"),
        ("Alice gave Bob a book and Carol a pen.", "conj(gave,Carol) orphan(Carol,pen)"),
        ("The dog that Alice feeds barks.", "nsubj(barks,dog) obj(feeds,that)"),
        ("The fish that Alice bought and Bob cooked was fresh.", "nsubj(fresh,fish) conj(bought,cooked)"),
        ("The waiter serves guests soup.", "iobj(serves,guests) obj(serves,soup)"),
        ("Bob gives piano lessons.", "compound(lessons,piano)"),
        ("the bus stop", "compound(stop,bus)"),
        ("Which book did you say that Alice read?", "obj(read,book)"),
        pytest.param(
            "Who did you tell that Alice read?",
            "iobj(tell,Who)",
            marks=pytest.mark.xfail(strict=True, reason="the parser takes 'who' for the object of 'read'"),
        ),
        ("Who did you tell that Alice left?", "iobj(tell,Who)"),
        ("Which students read every book?", "det(students,Which) obj(read,book)"),
        ("What did Ann give Bob?", "obj(give,What) iobj(give,Bob)"),
        ("Who do you think Alice likes?", "obj(likes,Who)"),
        ("Which book do you think Alice read?", "obj(read,book)"),
        ("Who do you think left?", "nsubj(left,Who) ccomp(think,left)"),
        ("Which dog do you think barks?", "nsubj(barks,dog) det(dog,Which)"),
        ("The man who Alice thinks sleeps snores.", "nsubj(sleeps,who) nsubj(snores,man)"),
        ("Whoever smokes coughs", "acl:relcl(Whoever,smokes) nsubj(coughs,Whoever)"),
        ("Ann met a man taller than Bob", "obj(met,man) amod(man,taller) obl(taller,Bob)"),
        ("Ann likes Bob, not Carol.", "obj(likes,Bob) conj(Bob,Carol) advmod(Carol,not)"),
        ("The cat, not the dog, sleeps.", "nsubj(sleeps,cat) conj(cat,dog) advmod(dog,not)"),
        ("Alice believes that cats like milk", "ccomp(believes,like) obj(like,milk)"),
        ("The teacher claims that babies cry.", "mark(cry,that) nsubj(cry,babies)"),
        ("Bees make honey and cows give milk", "obj(make,honey) conj(make,give) nsubj(give,cows)"),
        ("Every boy walks, but Sam owes Kim money.", "iobj(owes,Kim)"),
        ("If users click links, cows do not bark.", "obj(click,links) nsubj(bark,cows)"),
        ("Interviews are scheduled as follows:", "advcl(scheduled,follows)"),
        ("Beans, I like.", "obj(like,Beans)"),
        ("Last night, I ate.", "obl:unmarked(ate,night)"),
        ("Judge Blocks Plan To Cut Benefits", "nsubj(Blocks,Judge) obj(Blocks,Plan)"),
        ("Cats like milk. Dogs chase cats.", "obj(like,milk) parataxis(like,chase) nsubj(chase,Dogs)"),
    ],
)
def test_other_constructions(sentence, expected, pipeline):
    assert arcs(parsing.tree(sentence, pipeline=pipeline)) >= set(expected.split())


def test_tags_lemmas_and_features(pipeline):
    tree = parsing.tree("The man who Mary loves sleeps.", pipeline=pipeline)
    assert tree.root[1:6] == ("sleeps", "sleep", "VERB", 0, "root")
    assert tree.root.feature("VerbForm") == "Fin"
    assert tree.token(3).feature("PronType") == "Rel"
    assert parsing.tree("Dogs chase each other.", pipeline=pipeline).token(1)[2:4] == ("dog", "NOUN")


def test_a_lone_noun_joined_to_a_verb_is_a_verb(pipeline):
    sings, _, dances = parsing.tree("The man who sings and dances is here.", pipeline=pipeline).tokens[3:6]
    assert (dances.lemma, dances.tag, dances.features) == ("dance", "VERB", sings.features)


def test_a_sound_parse_is_left_alone():
    tree = parsing.tree("Alice gave Bob a red book.")
    assert not tree.repair
    assert tree == parsing.tree(tree.text, repair=False)


@pytest.mark.parametrize(
    ("text", "goal", "expected"),
    [
        ("dog walks", "n", "compound(walks,dog)"),
        ("dog walks", "s", "nsubj(walks,dog)"),
        ("Cats like milk.", "n", "nmod(Cats,milk)"),
        ("face glow", "s", "nsubj(glow,face)"),
        ("blicket gorps dax", "s", "obj(gorps,dax)"),
    ],
)
def test_a_goal_forces_a_reading(text, goal, expected, pipeline):
    diagram = parsing.parse(text, goal, pipeline=pipeline)
    assert str(diagram.type) == goal
    assert expected in arcs(diagram.tree)


@pytest.mark.parametrize("text", ["There is a dog that likes every cat.", "There isn't a unicorn."])
def test_a_goal_that_the_parse_meets_changes_nothing(text, pipeline):
    assert parsing.tree(text, goal="s", pipeline=pipeline) == parsing.tree(
        text, repair=False, pipeline=pipeline
    )


@pytest.mark.parametrize("word", ["like", "LIKE", 3])
def test_the_other_words_adapt_to_a_fixed_type(word, pipeline):
    diagram = parsing.parse("Fruit flies like bananas.", types={word: "n.r s n.l"}, pipeline=pipeline)
    assert [str(word.type) for word in diagram.words] == ["n n.l", "n", "n.r s n.l", "n"]
    assert diagram.tree.token(2)[2:4] == ("fly", "NOUN")


def test_conllu_is_never_repaired(tmp_path):
    path = tmp_path / "noun.conllu"
    path.write_text(to_conllu(parsing.tree("Cats like milk.", goal="n")))
    (tree,) = read_conllu(path)
    assert parsing.parse(tree, "s").tree.root.text == "Cats"


@pytest.mark.parametrize(("like", "knows"), [("n.r s n.l", "n.r s s.l"), ("n.r n n.l", "n.r s n.l")])
def test_a_type_chooses_a_reading_of_an_ambiguous_sentence(like, knows, pipeline):
    assert ("knows", knows) in types(
        parsing.parse("John knows cats like fish.", types={"like": like}, pipeline=pipeline)
    )


def test_steering_says_what_it_changed_and_needs_repair(pipeline):
    assert (
        'read "like" as a preposition' in parsing.tree("Cats like milk.", goal="n", pipeline=pipeline).repair
    )
    assert parsing.tree("Cats like milk.", goal="n", repair=False, pipeline=pipeline).root.text == "like"


@pytest.mark.parametrize(
    ("sentence", "lemmas"),
    [
        ("She is singing and swinging.", "she be sing and swing ."),
        ("He was hoping, staring and hopping.", "he be hope , stare and hop ."),
        ("The mice bit the wolves.", "the mouse bite the wolf ."),
        ("I found that two wugs were blorking it.", "I find that two wug be blork it ."),
        ("They will found a school.", "they will found a school ."),
        ("The children co-wrote it in Athens.", "the child co-write it in Athens ."),
    ],
)
def test_lemmas(sentence, lemmas, pipeline, request):
    if (pipeline, sentence) == ("fast", "The mice bit the wolves."):
        request.applymarker(pytest.mark.xfail(strict=True, reason="it takes 'bit' for a present tense"))
    assert [token.lemma for token in parsing.tree(sentence, pipeline=pipeline).tokens] == lemmas.split()
