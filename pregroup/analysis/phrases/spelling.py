"""How a word or a name is spelled as one predicate."""

import re
import unicodedata
from functools import lru_cache

from pregroup.io.textfiles import tidy


@lru_cache(4096)
def predicate_name(text: str | int) -> str:
    """A name as terms spell it: `New York` and `new_york` are `new-york`."""
    return re.sub(r"(?<=\S)[ _]+(?=\S)", "-", tidy(unicodedata.normalize("NFC", str(text)))).lower()


def spelled_name(text: str) -> str:
    """Several tokens as one word, without their punctuation: "U.S. Navy" is `us-navy`."""
    joined = re.sub(r"(?<=\b\w)\.(?=\w\b)| (?=n?['’]\w+\b)|(?<=s) (?=['’] [A-Z])", "", text)
    return predicate_name(
        "-".join(re.findall(r'[^\s,.\-–"“”]+', joined.replace(" :", ":").replace(" / ", "/"))) or text
    )
