import pytest

from pregroup.learning.arguments import occurrences

CASES = {
    "Al//PROPN/3/nsubj so//ADV/3/advmod gave//VERB/0/root Bo//PROPN/3/iobj red//ADJ/6/amod ink//NOUN/3/obj": (
        "gave indirect=Bo object=ink subject=Al; red head=ink; so head=gave"
    ),
    "ink//NOUN/3/nsubj:pass was//AUX/3/aux:pass sold//VERB/0/root by//ADP/5/case Al//PROPN/3/obl:agent": (
        "sold object=ink subject=Al"
    ),
    "Bo//PROPN/3/nsubj:pass was//AUX/3/aux:pass given//VERB/0/root ink//NOUN/3/obj": (
        "given indirect=Bo object=ink"
    ),
    "ink//NOUN/3/nsubj:pass was//AUX/3/aux:pass made//VERB/0/root sold//VERB/3/conj/VerbForm=Part": (
        "made object=ink; sold object=ink"
    ),
    "she//PRON/2/nsubj sold//VERB/0/root ink//NOUN/2/obj": "sold object=ink",
    "Al//PROPN/2/nsubj came//VERB/0/root tried//VERB/2/conj sell//VERB/3/xcomp ink//NOUN/4/obj": (
        "came subject=Al; sell object=ink subject=Al; tried clause=sell subject=Al"
    ),
    "Al//PROPN/2/nsubj let//VERB/0/root Bo//PROPN/2/obj sing//VERB/2/xcomp": (
        "let clause=sing object=Bo subject=Al; sing subject=Bo"
    ),
    "man//NOUN/0/root who//PRON/3/nsubj/PronType=Rel sold//VERB/1/acl:relcl ink//NOUN/3/obj": (
        "sold object=ink subject=man"
    ),
    "ink//NOUN/0/root Al//PROPN/3/nsubj sold//VERB/1/acl:relcl": "sold object=ink subject=Al",
    "town//NOUN/0/root where//PRON/4/obl/PronType=Rel Al//PROPN/4/nsubj lives//VERB/1/acl:relcl": (
        "lives subject=Al"
    ),
    "ink//NOUN/0/root sold//VERB/1/acl/Tense=Past": "sold object=ink",
    "ink//NOUN/0/root sold//VERB/1/acl/Tense=Past|VerbForm=Part": "sold object=ink",
    "ink//NOUN/3/nsubj:pass was//AUX/3/aux:pass made//VERB/0/root "
    "sold//VERB/3/conj/Tense=Past|VerbForm=Part": "made object=ink; sold object=ink",
    "Al//PROPN/2/nsubj gave//VERB/0/root ink//NOUN/2/obj in//ADP/5/case Rome//PROPN/2/obl": (
        "gave object=ink subject=Al; in head=gave object=Rome"
    ),
    "man//NOUN/0/root selling//VERB/1/acl/Tense=Pres ink//NOUN/2/obj": "selling object=ink subject=man",
    "ink//NOUN/3/nsubj is//AUX/3/cop red//ADJ/0/root": "is object=red subject=ink; red subject=ink",
    "red//ADJ/3/amod dry//ADJ/1/conj ink//NOUN/0/root": "dry head=ink; red head=ink",
}


@pytest.mark.parametrize("words", CASES)
def test_occurrences(words, tree_of, request):
    if words.endswith(("/Tense=Past", "/VerbForm=Part")):
        request.applymarker(pytest.mark.xfail(strict=True, reason="a past participle needs both features"))
    found = [
        " ".join([word.text, *(f"{role}={arguments[role].text}" for role in sorted(arguments))])
        for word, arguments in occurrences(tree_of(words))
    ]
    assert "; ".join(sorted(found)) == CASES[words]


def test_a_deep_tree_needs_no_recursion(tree_of):
    verbs = " ".join(f"try//VERB/{head}/xcomp" for head in range(2, 1500))
    found = list(occurrences(tree_of(f"Al//PROPN/2/nsubj try//VERB/0/root {verbs}")))
    assert [arguments["subject"].text for _, arguments in found] == ["Al"] * 1499
