"""Learning a lexicon from a corpus."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexicon import Lexicon
from lexicon.keys import scheme
from lexicon.store import check_destination
from pregroup.errors import PregroupError
from pregroup.io.cluster import Cluster
from pregroup.io.extras import require
from pregroup.io.textfiles import FilePath
from pregroup.learning.settings import Settings
from pregroup.semantics.registry import check_composition
from pregroup.syntax.parser.foreign import one_notice

if TYPE_CHECKING:
    from pregroup.learning.corpus import Corpus, Progress

__all__ = ["learn"]


@one_notice()
def learn(
    corpus: FilePath | Sequence[FilePath],
    out: FilePath | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: FilePath | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Lexicon:
    """Learn a lexicon from text and CoNLL-U files or folders, and save it in `out` if that is given.

    The `options` are those of `pregroup learn`, such as `weighting="ratio"` or `words=["show"]`.
    `progress` is called with a stage's name, the work done, and the work in all or None.
    This needs the `learn` extra.
    """
    for module in "scipy", "simplemma":
        require(module, "learn")
    from pregroup.learning.corpus import Corpus

    settings = Settings(
        **{
            name: os.fspath(value) if isinstance(value, os.PathLike) else value
            for name, value in options.items()
        }
    )
    check_composition(settings.model)
    if out is not None and check_destination(out).get("composition") in ("trained", "checkpoint"):
        raise PregroupError(f"{out} holds the work of pregroup train: choose another folder")
    paths = [corpus] if isinstance(corpus, str | os.PathLike) else corpus
    with Cluster(jobs, scheduler) as cluster:
        source = Corpus(paths, settings, cluster, cache, progress)
        lexicon = _learned(source)
    lexicon.settings = _provenance(source) | lexicon.settings
    if out is not None:
        lexicon.save(out)
    return lexicon


def _learned(corpus: Corpus) -> Lexicon:
    """Only the model's own learner is imported, since every worker imports this package too."""
    if corpus.settings.model == "affine":
        from pregroup.learning.affine.learner import learn_affine

        return learn_affine(corpus)
    if corpus.settings.model == "roles":
        from pregroup.learning.roles.learner import learn_roles

        return learn_roles(corpus)
    if corpus.settings.model == "lexical-function":
        from pregroup.learning.functions import learn_functions

        return learn_functions(corpus)
    from pregroup.learning.counted import learn_counts

    return learn_counts(corpus)


def _provenance(corpus: Corpus) -> dict[str, Any]:
    """What a lexicon records of its making. Lexicons are shared, so it holds no paths."""
    options = dataclasses.asdict(corpus.settings)
    for name in "vectors", "pipeline", "wordnet", "start":
        options[name] = options[name] and Path(options[name]).name
    if options["teacher"] and Path(options["teacher"]).is_dir():
        options["teacher"] = Path(options["teacher"]).name
    options["pairs"] = [Path(file).name for file in options["pairs"]]
    options["words"] = options["words"] and list(options["words"])
    return {
        "composition": options.pop("model"),
        "keys": scheme(corpus.settings.language),
        "corpus": {"files": len(corpus.files), "words": corpus.vocabulary.total},
        "options": options,
    }
