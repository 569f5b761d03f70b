"""`pregroup predict`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pregroup import limits, parsing
from pregroup.cli import options
from pregroup.cli.inputs import Entry, entries, pairs_in
from pregroup.cli.sentences import LineColumn, Tally, json_line
from pregroup.compiler.embedding import embed_block
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar
from pregroup.io.headings import PAIRS, SENTENCES
from pregroup.io.textfiles import printable
from pregroup.semantics import Model
from pregroup.semantics.notices import Notices

if TYPE_CHECKING:
    from pregroup.training import TrainedModel


def predict(
    lexicon: Annotated[Path, typer.Option("--lexicon", help="The folder that `pregroup train` wrote.")],
    sentences: options.Sentences = None,
    files: options.Files = None,
    base: Annotated[
        str | None, typer.Option("--model", help="The package.module:Class that it was trained from, if any.")
    ] = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    as_json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
    columns: options.Columns = None,
) -> None:
    """Label sentences with a trained model. One that fails gets an empty line.

    A model trained on pairs takes two sentences, or a --file with columns sentence1 and sentence2.

    Example: pregroup predict --lexicon sentiment "The plot drags."
    """
    from pregroup.experiments.report import csv_row
    from pregroup.training import TrainedModel

    model = Model.load(lexicon, base)
    if not isinstance(model, TrainedModel):
        raise PregroupError(f"{lexicon} was not trained on a task: make a model with pregroup train")
    model.check_task()
    model.check_grammar(None if grammar is None else Grammar.load(grammar, encoding))
    given = (entries if model.width == 1 else _paired_entries)(
        sentences, options.with_columns(files, columns), encoding
    )
    tally = Tally(strict, "sentences" if model.labels else "pairs")
    lines = LineColumn(options.separator_of(out))
    headings = [*(SENTENCES if model.width == 1 else PAIRS), "label"] if model.labels else ["score"]
    with options.output(out) as stream:
        for entry, record in _records(model, given, pipeline, tally):
            if as_json:
                print(json_line(entry, record), file=stream)
                continue
            stream.write(lines.before(entry, headings))
            if not model.labels:
                print(f"{record.get('score', float('nan')):.4f}", file=stream)
            elif separator := options.separator_of(out):
                stream.write(
                    csv_row([*(record.get("texts") or [record["text"]]), record.get("label")], separator)
                )
            else:
                print(printable(str(record.get("label", ""))), file=stream)
    tally.finish()


def _paired_entries(sentences: list[str] | None, files: list[str] | None, encoding: str) -> Iterator[Entry]:
    if len(sentences or ()) % 2 or not (sentences or files):
        raise PregroupError("this model is for pairs: give two sentences, or a --file of pairs")
    for number, sentence in enumerate(sentences or (), 1):
        yield Entry(f"sentence {number}", sentence)
    for file in files or ():
        for pair in pairs_in(file, encoding):
            yield from pair


def _records(
    model: TrainedModel, given: Iterator[Entry], pipeline: str | None, tally: Tally
) -> Iterator[tuple[Entry, dict[str, Any]]]:
    from pregroup.training import prediction

    width, notices = model.width, Notices()
    while chunk := list(islice(given, width * model.batch_size)):
        given_sentences = (entry.sentence for entry in chunk)
        parsed = list(parsing.parse_all(given_sentences, **model.parse_options(pipeline=pipeline)))
        diagrams = [each if isinstance(each, Diagram) else Diagram("", (), (), ()) for each in parsed]
        block = embed_block(parsed, model, limits.TENSOR_BYTES)
        notices.add(block.notices)
        for row, outputs in enumerate(prediction.read_out(model, block.vectors, diagrams)[:, None]):
            rows = range(width * row, width * (row + 1))
            texts = [chunk[at].text for at in rows]
            record: dict[str, Any] = {"text": texts[0]} if width == 1 else {"texts": texts}
            failed = next((at for at in rows if at in block.failures), rows[0])
            tally.record(chunk[failed], error := block.failures.get(failed))
            if error:
                record["error"] = str(error)
            elif model.labels:
                record["label"] = prediction.answers(model, outputs)[0]
                shares = prediction.probabilities(model, outputs)[0].tolist()
                record["probabilities"] = dict(zip(model.labels, shares, strict=True))
            else:
                record["score"] = prediction.answers(model, outputs)[0]
            yield chunk[rows[0]], record
    notices.tell()
