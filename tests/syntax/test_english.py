import itertools
import random

import pytest
from spacy.tokens import Doc

from pregroup import parsing
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.pipeline import load_pipeline
from pregroup.syntax.spacy.docs import tree_of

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


@pytest.mark.parametrize(("sentence", "expected"), CASES.items())
def test_constructions(sentence, expected):
    tree = parsing.tree(sentence, repair=False)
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
def test_tags_and_features(sentence, word, tag, feature):
    (token,) = (token for token in parsing.tree(sentence, repair=False).tokens if token.text == word)
    assert token.tag == tag
    assert feature in token.features


def test_any_labelled_tree_stays_a_tree_through_conversion_and_repair():
    pipeline, generator = load_pipeline(), random.Random(0)
    labels = [label for label in pipeline.get_pipe("parser").labels if label != "ROOT"]
    labels += ["prep", "pobj", "conj", "cc", "ccomp", "compound"] * 4
    phrases = (
        "is|because of|as well as|3 times as many|John Smith|$ 5|only|that|dogs|chase|it|,|.|a - b|in order"
    )
    for _ in range(1500):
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
        tree = parsing.tree(doc, goal=generator.choice([None, "s", "n"]))
        assert [token.text for token in tree.tokens] == words


def test_attachment_against_the_treebank(data):
    treebank = read_conllu(data / "treebanks" / "en_ewt-ud-train.conllu.gz")
    gold = list(itertools.islice(treebank, 300))
    pipeline = load_pipeline()
    docs = pipeline.pipe(Doc(pipeline.vocab, [token.text for token in tree.tokens]) for tree in gold)
    right = [
        (found.head, found.relation) == (token.head, token.relation)
        for tree, doc in zip(gold, docs, strict=True)
        for token, found in zip(tree.tokens, tree_of(doc).tokens, strict=True)
        if token.tag != "PUNCT"
    ]
    assert sum(right) / len(right) > 0.78
