"""The stems that an English word could be an inflection of."""

# Each ending, with the Penn tags that it can mark and what it may have replaced.
_ENDINGS = (
    ("ies", ("NNS", "VBZ"), ("y",)),
    ("ves", ("NNS",), ("f", "fe")),
    ("s", ("NNS", "VBZ"), ("",)),
    ("es", ("NNS", "VBZ"), ("",)),
    ("ied", ("VBD", "VBN"), ("y",)),
    ("ed", ("VBD", "VBN"), ("e", "")),
    ("ying", ("VBG",), ("ie",)),
    ("ing", ("VBG",), ("e", "")),
)


def stems(word: str) -> list[tuple[str, str]]:
    """Every (Penn tag, stem) that the regular rules allow for a word in lower case, real or not."""
    found = []
    for ending, tags, replaced in _ENDINGS:
        rest = word.removesuffix(ending)
        if rest == word or len(rest) + len(replaced[0]) < 2:
            continue
        if ending == "s" and rest.endswith("s"):
            continue
        if ending == "es" and not rest.endswith(("s", "x", "z", "ch", "sh", "o")):
            continue
        candidates = [rest + old for old in replaced]
        if ending in ("ed", "ing") and rest[-1] == rest[-2:-1]:
            candidates.append(rest[:-1])
        found += [(tag, stem) for tag in tags for stem in candidates]
    return found
