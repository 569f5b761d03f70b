"""Diagrams as algebra: build a sentence from phrases, rewrite it, and test two for equal meaning."""

from pregroup import parse

dog, bit, ann = parse("the dog"), parse("bites", goal="n.r s n.l"), parse("Ann")
built = dog >> (bit << ann)
print(built)

passive = parse("Ann was bitten by the dog.")
print("the passive means the same:", built.normal_form() == passive.normal_form())
print("so does the reversal:", built.normal_form() == parse("Ann bites the dog.").normal_form())

print(built.substitute("Ann", parse("the woman who sings")).text)


def no_emphasis(word):
    return "identity" if word.lemma in ("really", "truly") else None


emphatic = parse("The dog really bites Ann.")
print("without emphasis:", emphatic.rewrite(no_emphasis).normal_form() == built.normal_form())
