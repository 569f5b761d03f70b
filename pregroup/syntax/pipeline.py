"""Finding a spaCy pipeline, and fetching the English one on first use."""

from __future__ import annotations

import functools
import importlib.util
import logging
import os
import re
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError, SetupError
from pregroup.syntax.spacy import shortcut
from pregroup.syntax.tree import check_length

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Pipeline: TypeAlias = "str | os.PathLike[str] | Language | None"

ENGLISH = "en_core_web_sm"
_VERSION = "3.8"
_CHANNEL = "conda-forge"
_PACKAGE = f"spacy-model-{ENGLISH}"
_LOCK_SECONDS = 600
_PUNCTUATION = re.compile(r"[^\w\s]|_")


def load_pipeline(name: Pipeline = None) -> Language:
    """The spaCy pipeline in a package or folder, loaded once and without its entity recogniser.

    The default is an installed `en_core_web_sm`, else a copy fetched into the user's cache.
    A pipeline that is loaded already is returned as it is.
    """
    if name is None or isinstance(name, str | os.PathLike):
        return _load(None if name is None else os.fspath(name))
    if not hasattr(name, "make_doc"):
        raise SetupError(
            f"a pipeline is a spaCy Language, its package or its folder, not {type(name).__name__}"
        )
    return name


def parse_texts(texts: list[str], name: Pipeline) -> list[Doc | PregroupError]:
    """Parse some sentences as one batch. One that is too long is refused before it is parsed."""
    pipeline = load_pipeline(name)
    items: list[Doc | PregroupError] = []
    for text in texts:
        try:
            _check_words(text)
            doc = pipeline.make_doc(text)
            check_length(len(doc))
        except PregroupError as error:
            doc = error
        except UnicodeError:
            doc = PregroupError(f"{text[:40]!a} holds bytes that are not text")
        items.append(doc)
    docs = [doc for doc in items if not isinstance(doc, PregroupError)]
    if not docs:
        return items
    if _has_known_rules(name, pipeline):
        docs = shortcut.pipe(pipeline, docs)
    else:
        docs = list(pipeline.pipe(docs, batch_size=len(docs)))
    if not docs[0].has_annotation("DEP"):
        raise SetupError("the spaCy pipeline has no dependency parser: name one that has")
    parsed = iter(docs)
    return [item if isinstance(item, PregroupError) else next(parsed) for item in items]


def _has_known_rules(name: Pipeline, pipeline: Language) -> bool:
    """A user's own object or folder may have other rules under the same name, or change them as it runs."""
    return name in (None, ENGLISH) and shortcut.fits(pipeline)


def _check_words(text: str) -> None:
    """Refuse what would keep the tokenizer busy: its time is quadratic in the length of a word."""
    if len(text) > limits.WORD_CHARACTERS:
        words = text.split()
        check_length(max(len(words), len(_PUNCTUATION.findall(text))))
        longest = max(words, key=len)
        if len(longest) > limits.WORD_CHARACTERS:
            raise PregroupError(
                f"a word may have {limits.WORD_CHARACTERS:,} characters at most, "
                f"and {longest[:20]!r}… has {len(longest):,}"
            )


def cache_folder() -> Path:
    """Where the fetched pipeline is kept: `PREGROUP_CACHE`, else the user's cache."""
    import platformdirs

    return Path(os.environ.get("PREGROUP_CACHE") or platformdirs.user_cache_dir("pregroup"))


@functools.cache
def _load(name: str | None) -> Language:
    import spacy

    source, remedy = name or ENGLISH, "name an installed package or a pipeline's folder"
    if source == ENGLISH and not _is_installed():
        source = str(_cached_english())
        remedy = f"delete {source} to have it fetched again"
    try:
        pipeline = spacy.load(source, exclude=["ner", "senter"])
    except Exception as error:  # spaCy runs the package's own code, which may raise anything.
        raise SetupError(
            f"cannot load the spaCy pipeline {source!r} ({_first_line(error)}): {remedy}"
        ) from error
    _use_numpy_blas(pipeline)
    if _has_known_rules(name, pipeline):
        _hash_lemmas(pipeline)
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


def _hash_lemmas(pipeline: Language) -> None:
    """The lemmatiser looks for each new form in a list of up to 57,000 lemmas, from end to end."""
    index = pipeline.get_pipe("lemmatizer").lookups.get_table("lemma_index")
    for tag, lemmas in list(index.items()):
        index[tag] = dict.fromkeys(lemmas)  # Not a set, which spaCy could not save.


def _is_installed() -> bool:
    return importlib.util.find_spec(ENGLISH) is not None


def _cached_english() -> Path:
    import filelock

    cache = cache_folder()
    folder = cache / f"{ENGLISH}-{_VERSION}"
    if folder.is_dir():
        return folder
    # One name will do for the draft: the lock is held, and the next run clears what a kill leaves.
    draft = cache / f".{folder.name}.partial"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(cache / f"{folder.name}.lock", timeout=_LOCK_SECONDS):
            if not folder.is_dir():
                logging.getLogger(__name__).warning(
                    "fetching spaCy's %s (12 MB, once) from %s into %s", ENGLISH, _CHANNEL, cache
                )
                shutil.rmtree(draft, ignore_errors=True)
                try:
                    _download(draft)
                    (config,) = draft.glob(f"**/{ENGLISH}-*/config.cfg")
                    config.parent.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except Exception as error:  # rattler's errors have no common class.
        raise SetupError(
            f"raw text needs spaCy's {ENGLISH}, which could not be fetched into {cache} "
            f"({_first_line(error)}): install it with `python -m spacy download {ENGLISH}`, "
            "name another pipeline, or give CoNLL-U"
        ) from error
    return folder


def _download(draft: Path) -> None:
    """Unpack the conda package into `draft`, having checked its checksum."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        client = rattler.Client.default_client()
        gateway = rattler.Gateway(cache_dir=draft / "index", client=client)
        wanted = [f"{_PACKAGE} {_VERSION}.*"]
        found = await gateway.query([_CHANNEL], ["noarch"], wanted, recursive=False)
        record = max(record for records in found for record in records)
        await download_and_extract(client, record.url, draft / "package", record.sha256)

    # A thread of its own, because a notebook's thread runs an event loop already.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, fetch()).result()


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
