"""The parser as a spaCy component: `spacy.blank("en").add_pipe("pregroup_parser")`.

spaCy imports this module, by its entry point, whenever it makes a pipeline, so it loads little.
"""

# Annotations are not postponed here: spaCy 3.8.2 cannot read a factory whose annotations are strings.
import contextlib
import functools
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import DummyTokenizer, get_words_and_spaces
from spacy.vocab import Vocab

from pregroup.errors import SetupError
from pregroup.io.textfiles import tidy
from pregroup.syntax.parser.description import COMPONENT, FILE, SHIPPED, ParserDescription, folder_of, name_of
from pregroup.syntax.parser.foreign import one_notice
from pregroup.syntax.parser.tokeniser import Words
from pregroup.syntax.spacy.chunks import NounChunks

if TYPE_CHECKING:
    from pregroup.syntax.parser.parser import Parser

_COLUMNS = ["HEAD", "DEP", "POS", "LEMMA", "MORPH"]
_STORED = "pregroup_parsers"
_FORMAT = 1
_unpacked: list[tempfile.TemporaryDirectory] = []


@Language.factory(
    COMPONENT,
    default_config={"folder": None, "tokenise": True},
    assigns=["token.head", "token.dep", "token.pos", "token.morph", "token.lemma", "token.is_sent_start"],
)
class ParserComponent:
    """`folder` holds a parser, or is "fast". With `tokenise`, the pipeline takes the parser's tokeniser."""

    def __init__(self, nlp: Language, name: str, folder: str | None, tokenise: bool) -> None:
        self.folder = name_of(folder_of(folder or None))
        # A stored pipeline has this note, and its own copy of a parser whose first folder may be gone.
        if name not in nlp.meta.setdefault(_STORED, []):
            _ = self.parser
            nlp.meta[_STORED].append(name)
        if tokenise:
            nlp.tokenizer = _Tokenizer(nlp.vocab, self)
        if not isinstance(nlp.vocab.get_noun_chunks, NounChunks):
            nlp.vocab.get_noun_chunks = NounChunks(nlp.vocab.get_noun_chunks)

    @functools.cached_property
    def parser(self) -> "Parser":
        from pregroup.syntax.parser.parser import load_parser

        return load_parser(folder_of(self.folder))

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy a user's parser. A shipped one goes by its name."""
        if self.parser.folder != Path(path).resolve():
            _write(self._files(), Path(path))

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> "ParserComponent":
        from pregroup.syntax.parser.parser import load_parser

        if ((folder := Path(path).resolve()) / FILE).exists():
            if load_parser(folder).description.digest != ParserDescription.read(folder).digest:
                load_parser.cache_clear()  # Another parser has since been stored there.
            self.folder = str(folder)
        self.parser = load_parser(folder_of(self.folder))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({"format": _FORMAT, "folder": self.folder, "files": self._files()})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "ParserComponent":
        """A parser is read from a folder, so a user's is unpacked in one that ends with the process."""
        stored = srsly.msgpack_loads(data)
        if stored["format"] != _FORMAT:
            raise SetupError("this pipeline's parser was stored by a later version of pregroup")
        self.folder = stored["folder"]
        if stored["files"]:
            _unpacked.append(tempfile.TemporaryDirectory(prefix="pregroup-parser-"))
            _write(stored["files"], folder := Path(_unpacked[-1].name))
            return self.from_disk(folder)
        self.__dict__.pop("parser", None)
        return self

    def _files(self) -> dict[str, bytes]:
        folder = self.parser.folder
        paths = [] if folder in SHIPPED.values() else [folder / name for name in _file_names()]
        return {path.name: path.read_bytes() for path in paths if path.exists()}

    @one_notice()
    def __call__(self, doc: Doc) -> Doc:
        number = doc.vocab.strings.add
        rows = np.zeros((len(doc), len(_COLUMNS)), np.uint64)
        heads: dict[int, int] = {}
        sentences = []
        for paragraph in _paragraphs(doc):
            spaces = [bool(token.whitespace_) for token in paragraph]
            words = Words([tidy(token.text) for token in paragraph], spaces, is_fixed=True)
            places = (token.i for token in paragraph)
            is_one = paragraph and all(token.is_sent_start is False for token in paragraph[1:])
            lines = [self.parser.line(words)] if is_one else self.parser.sentences([words])
            for tree in self.parser.best(lines):
                own = [next(places) for _ in tree.tokens]
                sentences.append((own[0], own[-1] + 1, tree.confidence))
                for place, token in zip(own, tree.tokens, strict=True):
                    heads[place] = own[token.head - 1] if token.head else place
                    labels = map(number, (token.relation, token.tag, token.lemma))
                    rows[place, 1:] = [*labels, doc.vocab.morphology.add(token.features)]
        last = min(heads, default=0)
        for place in range(len(doc)):
            if place in heads:
                last = place
            else:
                rows[place, 1:4] = number("dep"), number("SPACE"), doc[place].orth
            rows[place, 0] = (heads.get(place, last) - place) % 2**64
        doc.user_data[COMPONENT] = {"folder": self.folder, "sentences": sentences}
        doc.noun_chunks_iterator = NounChunks(None)
        return doc.from_array(_COLUMNS, rows)


def _file_names() -> tuple[str, ...]:
    from pregroup.syntax.parser.network import GRAPH, PIECES, RELATIONS, WORDS

    return FILE, GRAPH, PIECES, RELATIONS, WORDS


def _write(files: dict[str, bytes], folder: Path) -> None:
    """Replace whatever parser the folder holds."""
    folder.mkdir(exist_ok=True)
    for name in _file_names():
        (folder / name).unlink(missing_ok=True)
        if name in files:
            (folder / name).write_bytes(files[name])


def _paragraphs(doc: Doc) -> Iterator[list[Token]]:
    """The tokens between blank lines and the sentence starts that are set already, but for white space."""
    paragraph: list[Token] = []
    for token in doc:
        if token.is_sent_start:
            yield paragraph
            paragraph = []
        if tidy(token.text):
            paragraph.append(token)
        elif token.text.count("\n") > 1:
            yield paragraph
            paragraph = []
    yield paragraph


class _Tokenizer(DummyTokenizer):
    def __init__(self, vocab: Vocab, component: ParserComponent) -> None:
        self.vocab, self._component = vocab, component

    @property
    def parser(self) -> "Parser":
        return self._component.parser

    def __call__(self, text: str) -> Doc:
        words, spaces, _ = self.parser.tokeniser(text)
        # The Doc keeps the text's white space, unless a contraction's words do not spell it.
        with contextlib.suppress(ValueError):
            words, spaces = get_words_and_spaces(words, text)
        return Doc(self.vocab, words, spaces)


def pipeline_of(parser: "Parser") -> Language:
    pipeline = spacy.blank(parser.description.language)
    pipeline.add_pipe(COMPONENT, config={"folder": name_of(parser.folder)})
    pipeline.meta |= {"name": COMPONENT, "version": parser.description.digest}
    return pipeline
