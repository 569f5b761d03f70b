"""What `pipeline=` names: one of our parsers, or another spaCy pipeline."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError, SetupError
from pregroup.syntax.parser import description
from pregroup.syntax.parser.tokeniser import Words, tokens_of
from pregroup.syntax.tree import check_length

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from pregroup.syntax.parser.parser import Parser

Pipeline: TypeAlias = "str | os.PathLike[str] | Language | None"

# spaCy is fastest on about so many sentences: its weights then stay in the processor's cache.
_SPACY_BATCH = 80
_PUNCTUATION = re.compile(r"[^\w\s]|_")
_ADDRESS = re.compile(r"\S{0,100}(?:://|www\.)")


class StoredName(str):
    """A pipeline's name from a file. Only a parser of ours loads by it: spaCy imports what it is told to."""


def name_of(pipeline: Pipeline) -> str | None:
    """What a file can keep of a pipeline."""
    if pipeline is None or isinstance(pipeline, str):
        return pipeline
    if isinstance(pipeline, os.PathLike):
        path = os.fspath(pipeline)
        return os.path.join(os.curdir, path) if path in description.SHIPPED else path
    if parser := own_parser(pipeline):
        return description.name_of(parser.folder)
    return "{lang}_{name}".format_map(load_pipeline(pipeline).meta)


def own_parser(name: Pipeline = None) -> Parser | None:
    """Our parser that a name, a folder or a whole pipeline is, by default the accurate one. Else None."""
    if getattr(name, "pipe_names", None) == [description.COMPONENT]:
        # Only our own tokeniser has one, and a user's must not be passed over.
        return getattr(getattr(name, "tokenizer", None), "parser", None)
    if not isinstance(name, str | os.PathLike | None):
        return None
    if not os.path.isfile((folder := description.folder_of(name)) / description.FILE):
        return None
    from pregroup.syntax.parser.parser import load_parser

    return load_parser(folder)


def load_pipeline(name: Pipeline = None) -> Language:
    """The spaCy pipeline in a package or folder, loaded once and without its entity recogniser.

    The default holds our English parser. A pipeline that is loaded already is returned as it is.
    """
    if isinstance(name, StoredName) and not own_parser(name):
        raise SetupError(
            f"the model was trained with the pipeline {name!r}, and a stored model imports nothing by itself:"
            f" if you trust it, pass pipeline={name!r} (--pipeline)"
        )
    if name is None or isinstance(name, str | os.PathLike):
        return _load(name_of(name))
    if not hasattr(name, "make_doc"):
        raise SetupError(
            f"a pipeline is a spaCy Language, its package or its folder, not {type(name).__name__}"
        )
    return name


def parse_texts(texts: Sequence[Doc], name: Pipeline) -> list[Doc]:
    """The Docs of some texts, from a pipeline that must have a parser."""
    docs = list(load_pipeline(name).pipe(texts, batch_size=_SPACY_BATCH))
    if docs and not docs[0].has_annotation("DEP"):
        raise SetupError("the spaCy pipeline has no dependency parser: name one that has")
    return docs


def doc_of(text: str | Words, name: Pipeline) -> Doc:
    """The Doc of a text or of its words, not yet parsed."""
    from spacy.tokens import Doc

    pipeline = load_pipeline(name)
    if isinstance(text, Words):
        return Doc(pipeline.vocab, text.texts, text.spaces)
    if all(len(chunk) <= limits.WORD_CHARACTERS for chunk in text.split()):
        return pipeline.make_doc(text)
    chunks = [tokens_of(chunk, pipeline.make_doc) for chunk in text.split()]
    spaces = [place == len(own) for own in chunks for place in range(1, len(own) + 1)]
    return Doc(pipeline.vocab, [token for own in chunks for token in own], spaces)


def check_text(text: str, is_sentence: bool = True) -> None:
    """Refuse what is not text and, before it is tokenised, a sentence that is past the limits."""
    try:
        text.encode()
    except UnicodeError:
        raise PregroupError(f"{text[:40]!a} holds bytes that are not text") from None
    if is_sentence and len(text) > limits.WORD_CHARACTERS:
        words = [word[:20] if _ADDRESS.match(word) else word for word in text.split()]
        check_length(max(len(words), len(_PUNCTUATION.findall(" ".join(words)))))
        longest = max(words, key=len)
        if len(longest) > limits.WORD_CHARACTERS:
            raise PregroupError(
                f"a word may have {limits.WORD_CHARACTERS:,} characters at most, "
                f"and {longest[:20]!r}… has {len(longest):,}"
            )


@functools.cache
def _load(name: str | None) -> Language:
    import spacy

    from pregroup.syntax.parser.component import pipeline_of

    if parser := own_parser(name):
        return pipeline_of(parser)
    try:
        pipeline = spacy.load(str(name), exclude=["ner", "senter"])
    except Exception as error:  # spaCy runs the package's own code, which may raise anything.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise SetupError(
            f"cannot load the spaCy pipeline {name!r} ({cause}): "
            "name accurate, fast or a pipeline's folder, or install its package with"
            " `python -m spacy download`"
        ) from error
    _use_numpy_blas(pipeline)
    return pipeline


def _use_numpy_blas(pipeline: Language) -> None:
    """spaCy's own BLIS takes twice as long over its networks as the BLAS that NumPy brings."""
    from thinc.api import Model, NumpyOps

    faster = NumpyOps(use_blis=False)
    for _, component in pipeline.pipeline:
        model = getattr(component, "model", None)
        for layer in model.walk() if isinstance(model, Model) else ():
            # A GPU's or Apple's own operations stay.
            if type(layer.ops) is NumpyOps:
                layer.ops = faster
