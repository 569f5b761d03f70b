import random
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from pregroup import parsing

LABELS = """
acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj csubjpass
dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp
pobj poss preconj predet prep prt punct quantmod relcl xcomp
"""
# A sentence, and some of its UD dependencies as relation(head,dependent).
CASES = {
    "Alice sleeps in Paris.": "obl(sleeps,Paris) case(Paris,in)",
    "The man with a hat left.": "nmod(man,hat) case(hat,with)",
    "She ran out of the house.": "obl(ran,house) case(house,out) case(house,of)",
    "Alice left because of the rain.": "obl(left,rain) case(rain,because) fixed(because,of)",
    "She left without saying a word.": "advcl(left,saying) mark(saying,without)",
    "The book is red.": "nsubj(red,book) cop(red,is)",
    "The book is on the table.": "nsubj(table,book) cop(table,is) case(table,on)",
    "The problem is that he left.": "nsubj:outer(left,problem) cop(left,is) nsubj(left,he)",
    "There is a cat in the garden.": "expl(is,There) nsubj(is,cat)",
    "It is easy to please John.": "expl(easy,It) csubj(easy,please) mark(please,to)",
    "She bought apples, pears and plums.": "conj(apples,pears) conj(apples,plums) cc(plums,and)",
    "She wants him to leave.": "obj(wants,him) xcomp(wants,leave)",
    "The news made her happy.": "obj(made,her) xcomp(made,happy)",
    "She told him to leave.": "iobj(told,him) xcomp(told,leave)",
    "The book was sold by a poet.": "nsubj:pass(sold,book) aux:pass(sold,was) obl:agent(sold,poet)",
    "She gave him a book.": "iobj(gave,him) obj(gave,book)",
    "She gave a book to him.": "obl(gave,him) case(him,to)",
    "She did not give up.": "aux(give,did) advmod(give,not) compound:prt(give,up)",
    "John Smith met my teacher's son.": "flat(John,Smith) nsubj(met,John) nmod:poss(son,teacher)",
    "What did she talk about?": "obl(talk,What) case(What,about)",
    "The house that Alice lives in is old.": "acl:relcl(house,lives) obl(lives,that) case(that,in)",
    "She saw more than ten birds.": "advmod(ten,more) fixed(more,than) nummod(birds,ten)",
    "It costs $5.": "obj(costs,$) nummod($,5)",
    "Only birds have feathers.": "advmod(birds,Only)",
    "December is the last month.": "nsubj(month,December)",
    "There are three times as many cats as dogs.": "nsubj(are,cats) nummod(times,three)",
    "It was late, we went home.": "parataxis(late,went)",
}


@pytest.fixture(scope="module")
def spacy_doc():
    lines = Path(__file__).with_name("spacy_parses.txt").read_text("utf-8").splitlines()[2:]
    parses, vocab = dict(zip(lines[::2], lines[1::2], strict=True)), spacy.blank("en").vocab

    def doc(sentence):
        words, lemmas, pos, tags, morphs, heads, deps = zip(
            *map(str.split, parses[sentence].split("\t")), strict=True
        )
        _, spaces = spacy.util.get_words_and_spaces(words, sentence)
        columns = {
            "lemmas": lemmas,
            "pos": pos,
            "tags": tags,
            "morphs": morphs,
            "deps": deps,
            "heads": map(int, heads),
        }
        return Doc(vocab, list(words), spaces, **{name: list(column) for name, column in columns.items()})

    return doc


@pytest.mark.parametrize(("sentence", "expected"), CASES.items())
def test_constructions(spacy_doc, sentence, expected):
    tree = parsing.tree(spacy_doc(sentence), repair=False)
    found = {f"{token.relation}({tree.token(token.head).text},{token.text})" for token in tree.tokens}
    assert found >= set(expected.split())


@pytest.mark.parametrize(
    ("sentence", "word", "tag", "feature"),
    [
        ("The man who left is here.", "who", "PRON", "PronType=Rel"),
        ("Who left?", "Who", "PRON", "PronType=Int"),
        ("I like that.", "that", "PRON", "PronType=Dem"),
        ("No dog barks.", "No", "DET", "PronType=Neg"),
        ("The book was sold.", "sold", "VERB", "Voice=Pass"),
        ("Close the window.", "Close", "VERB", "Mood=Imp"),
        ("She does not sleep.", "not", "PART", "Polarity=Neg"),
        ("She left without paying.", "without", "SCONJ", ""),
    ],
)
def test_tags_and_features(spacy_doc, sentence, word, tag, feature):
    (token,) = (
        token for token in parsing.tree(spacy_doc(sentence), repair=False).tokens if token.text == word
    )
    assert token.tag == tag
    assert feature in token.features


def test_any_labelled_tree_stays_a_tree_through_conversion_and_repair():
    pipeline, generator = spacy.blank("en"), random.Random(0)
    labels = LABELS.split()
    labels += ["prep", "pobj", "conj", "cc", "ccomp", "compound"] * 4
    phrases = (
        "is|because of|as well as|3 times as many|John Smith|$ 5|only|that|dogs|chase|it|,|.|a - b|in order"
    )
    for round in range(1500):
        words = " ".join(generator.choices(phrases.split("|"), k=generator.randint(1, 5))).split()
        order = generator.sample(range(len(words)), len(words))
        heads = {word: generator.choice(order[:rank] or [word]) for rank, word in enumerate(order)}
        doc = Doc(
            pipeline.vocab,
            words,
            [generator.random() < 0.8 for _ in words],
            heads=[heads[word] for word in range(len(words))],
            deps=["ROOT" if heads[word] == word else generator.choice(labels) for word in range(len(words))],
            tags=generator.choices(["NN", "NNP", "VB", "VBZ", "IN", "$", "JJR", ","], k=len(words)),
            pos=generator.choices(
                ["NOUN", "PROPN", "VERB", "AUX", "ADP", "NUM", "ADJ", "PUNCT"], k=len(words)
            ),
            lemmas=["be" if word == "is" else word for word in words],
        )
        tree = parsing.tree(doc, goal=generator.choice([None, "s", "n"]), repair=round < 40)
        assert [token.text for token in tree.tokens] == words


@pytest.mark.parametrize(
    ("sentence", "verb", "repair"),
    [
        ("Cats like milk.", "like", 'read "like" as a transitive verb, not a preposition'),
        ("Dogs chase cats.", "chase", 'read "chase" as a transitive verb, not a noun'),
        ("The man who Mary loves sleeps.", "sleeps", 'read "sleeps" as an intransitive verb, not a noun'),
    ],
)
def test_an_implausible_parse_is_repaired_and_says_so(spacy_doc, sentence, verb, repair):
    doc = spacy_doc(sentence)
    assert parsing.tree(doc, repair=False).root.text != verb
    tree = parsing.tree(doc)
    assert (tree.root.text, tree.root.tag, tree.root.feature("VerbForm")) == (verb, "VERB", "Fin")
    assert repair in tree.repair


def test_a_sound_parse_is_left_alone(spacy_doc):
    doc = spacy_doc("Alice gave Bob a red book.")
    tree = parsing.tree(doc)
    assert (tree, tree.repair, tree.confidence) == (parsing.tree(doc, repair=False), "", None)


def test_a_span_is_repaired_and_its_doc_left_unchanged(spacy_doc):
    doc = spacy_doc("Alice sleeps. Cats like milk.")
    before = doc.to_json()
    assert parsing.tree(doc[3:]).root.text == "like"
    assert doc.to_json() == before


@pytest.mark.parametrize(("goal", "relation"), [("n", "compound"), ("s", "nsubj")])
def test_a_goal_steers_a_doc(spacy_doc, goal, relation):
    assert parsing.tree(spacy_doc("dog walks"), goal=goal).token(1).relation == relation
