import itertools

import pytest

from pregroup.grammar import Grammar


@pytest.fixture(scope="session")
def term():
    """Reads a diagram's meaning by following its wires back from the open one: see(alice, not(bob))."""

    def read(diagram):
        starts = [0, *itertools.accumulate(len(word.type) for word in diagram.words)]
        wires = [(index, port) for index, word in enumerate(diagram.words) for port in range(len(word.type))]
        partner = dict(diagram.cups) | {right: left for left, right in diagram.cups}

        def value(index, port):
            word = diagram.words[index]
            node = next((node for node in word.wiring.nodes if port in node.outputs), None)
            if node is None:
                return value(*wires[partner[starts[index] + port]])
            if node.kind == "relative" and port == node.outputs[1]:
                return "x"
            inputs = [value(index, source) for source in node.inputs]
            if node.kind in ("identity", "copy"):
                return inputs[0]
            names = {
                "word": word.lemma,
                "unit": "_",
                "merge": "AND",
                "choice": "OR",
                "negation": "NOT",
                "relative": "REL",
            }
            name = names.get(node.kind, node.kind.upper())
            return f"{name}({', '.join(inputs)})" if inputs else name

        (wire,) = diagram.open
        return value(*wires[wire])

    return read


@pytest.fixture(scope="session")
def check_contract():
    """Asserts all that is promised of a tree's diagram, from its JSON alone."""

    def check(data, tree):
        wires = [(atom, z, index) for index, word in enumerate(data["words"]) for atom, z in word["type"]]
        assert sorted(itertools.chain(data["open"], *data["cups"])) == list(range(len(wires)))
        assert len(data["open"]) == 1
        group = list(range(len(data["words"])))
        for left, right in data["cups"]:
            assert left < right
            assert wires[right][:2] == (wires[left][0], wires[left][1] + 1)
            old, new = group[wires[left][2]], group[wires[right][2]]
            group = [new if member == old else member for member in group]
        assert len(set(group)) == 1
        tokens = [id for word in data["words"] for id in word["tokens"]]
        assert tokens == [token.id for token in tree.tokens if token.tag != "PUNCT" or token.text.isalnum()]

    return check


@pytest.fixture(scope="session")
def toy():
    """A grammar of word entries alone."""
    return Grammar(
        {
            "name": "toy",
            "order": ["pi <= n"],
            "words": {
                "she": "pi",
                "men": "n",
                "hats": "n",
                "fish": ["n", "n.r s"],
                "old": "n n.l",
                "with": "n.r n n.l",
                "likes": "pi.r s n.l",
                "like": "n.r s n.l",
            },
        }
    )


@pytest.fixture(scope="session")
def damage():
    """Deletes or replaces one value somewhere in nested dictionaries and lists."""
    junk = [None, True, -1, 0, 1, 10**30, 1.5, "", "n", "n.(", "word", [], [0], [[]], ["n", 1], {}, {"a": {}}]

    def spoil(data, rng):
        places = [(data, key) for key in data]
        for parent, key in places:
            if isinstance(child := parent[key], dict | list):
                places += [
                    (child, inner) for inner in (child if isinstance(child, dict) else range(len(child)))
                ]
        parent, key = rng.choice(places)
        if rng.random() < 0.2:
            del parent[key]
        else:
            parent[key] = rng.choice(junk)
        return data

    return spoil
