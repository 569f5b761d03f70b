"""`pregroup coverage`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import tee
from json import dumps
from typing import Annotated, Any

import typer

from pregroup import parsing
from pregroup.cli import options
from pregroup.cli.inputs import Entry, entries
from pregroup.cli.sentences import Tally
from pregroup.errors import PregroupError
from pregroup.grammar import Grammar
from pregroup.grammar.coverage import COMMON_TYPES, Coverage, difference
from pregroup.io.aligned import aligned
from pregroup.io.headings import WithColumns
from pregroup.io.textfiles import printable
from pregroup.syntax.tree import Tree

_FIGURES = {
    "sentences": "Sentences",
    "words": "Words typed",
    "reduced": "Reduced",
    "clean": "Reduced with no swap and no catch-all",
    "shuffled_reduced": "Reduced again when shuffled",
    "ungrammatical_reduced": "Ungrammatical, and reduced",
    "median_readings": "Readings, median",
    "swaps": "With a swap",
    "catch_all": "Needed the catch-all rule",
    "connected_phrases": "Phrases connected by their own cups",
    "single_cup_arguments": "Noun subjects and objects with one cup",
    "distinct_types": "Distinct types",
    "common_types_cover": f"Words in the {COMMON_TYPES} commonest types",
}


def coverage(
    sentences: options.Sentences = None,
    files: options.Files = None,
    grammars: Annotated[
        list[str] | None,
        typer.Option("--grammar", help="A TOML file or a shipped grammar's name. Repeat it to compare."),
    ] = None,
    pairs: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Minimal pairs: a table with good, bad and perhaps phenomenon."),
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many of the commonest types to list.")] = 15,
    training: Annotated[
        str | None,
        typer.Option(
            metavar="PATH", help="A treebank. Also try the types that each grammar gives its words."
        ),
    ] = None,
    least_share: Annotated[
        float,
        typer.Option(min=0, max=1, help="With --training, drop a word's types that are rarer than this."),
    ] = 0.0,
    ungrammatical: Annotated[
        str | None, typer.Option(metavar="PATH", help="A file of sentences that ought not to reduce.")
    ] = None,
    ungrammatical_columns: Annotated[
        str | None, typer.Option(metavar="NAME", help="Their column, if that file is a table.")
    ] = None,
    max_words: Annotated[int | None, typer.Option(min=1, help="Leave out longer sentences.")] = None,
    differences: Annotated[
        int, typer.Option(min=0, help="How many examples to show of each difference, or of wrong pairs.")
    ] = 5,
    pipeline: options.Pipeline = None,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
    columns: options.Columns = None,
) -> None:
    """Report how much of a treebank a grammar reduces, and its failures; or test it on minimal pairs.

    Example: pregroup coverage --file en_ewt-ud-dev.conllu --grammar default --grammar prepositional
    """
    given = _named_apart(grammars or ["default"], encoding)
    if pairs:
        if sentences or files or training or ungrammatical or max_words:
            raise PregroupError("--pairs takes no other sentences, nor --training or --max-words")
        from pregroup.cli.pairs import lines_of, reports_of
        from pregroup.experiments.minimal_pairs import Judgements, read_pairs

        listed = read_pairs(WithColumns.of(pairs, columns) if columns else pairs, encoding)
        reports = reports_of([Judgements(grammar, listed, pipeline) for grammar in given], differences)
        _write(map(dumps, reports) if json else lines_of(reports), out)
        return
    ruled = [grammar for grammar in given if grammar.needs_tree]
    if training and not ruled:
        raise PregroupError("--training needs a grammar with [relations], by which to type the treebank")
    if ungrammatical and ungrammatical_columns:
        ungrammatical = WithColumns.of(ungrammatical, ungrammatical_columns)
    unread = Tally(strict)

    def read(listed: Iterable[Entry]) -> Iterator[tuple[Any, Any]]:
        """Each sentence as it was given, and as a tree if any grammar needs one, or else its error."""
        listed, again = tee(listed)
        trees: Iterator[Any] = (entry.sentence for entry in again)
        for entry, tree in zip(
            listed, parsing.trees(trees, pipeline=pipeline) if ruled else trees, strict=True
        ):
            unread.record(entry, tree if isinstance(tree, PregroupError) else None)
            yield entry.sentence, tree

    tested = entries(sentences, options.with_columns(files, columns), encoding)
    refused = entries(None, [ungrammatical], encoding) if ungrammatical else ()
    comparison = _Comparison(given)
    if training:
        treebank = [tree for _, tree in read(entries(None, [training], encoding)) if isinstance(tree, Tree)]
        comparison.extend(grammar.lexicalised(treebank, least_share) for grammar in ruled)
    for sentence, tree in read(tested):
        if isinstance(tree, PregroupError) or not max_words or _length(tree) <= max_words:
            comparison.add(sentence, tree)
    for sentence, tree in read(refused):
        comparison.add_ungrammatical(sentence, tree)
    reports = comparison.reports(differences)
    _write(map(dumps, reports) if json else _text(reports, top), out)
    unread.finish()


def _named_apart(sources: list[str], encoding: str) -> list[Grammar]:
    """A copy of a grammar keeps its name, so those that share one go by their paths."""
    loaded = [Grammar.load(source, encoding) for source in sources]
    names = [grammar.name for grammar in loaded]
    return [
        Grammar({**grammar.tables, "name": source}) if names.count(grammar.name) > 1 else grammar
        for source, grammar in zip(sources, loaded, strict=True)
    ]


def _write(lines: Iterable[str], out: options.Out) -> None:
    with options.output(out) as stream:
        for line in lines:
            print(printable(line), file=stream)


class _Comparison:
    """Several grammars' coverages, and the sentences on which each differs from the first."""

    def __init__(self, grammars: list[Grammar]) -> None:
        self._coverages = [Coverage(grammar) for grammar in grammars]
        # A user's word entries split a text for themselves.
        self._splitting = {grammar for grammar in grammars if not grammar.needs_tree}
        self._differences: defaultdict[Coverage, list[tuple[str, str]]] = defaultdict(list)

    def extend(self, grammars: Iterable[Grammar]) -> None:
        """Add grammars whose entries are the tokens of trees."""
        self._coverages += map(Coverage, grammars)

    def add(self, sentence: Tree | str, tree: Tree | str | PregroupError) -> None:
        if isinstance(tree, PregroupError):
            for counts in self._coverages:
                counts.fail("the sentence could not be read", str(tree))
            return
        diagrams = [
            each.add(sentence if each.grammar in self._splitting else tree) for each in self._coverages
        ]
        for counts, diagram in zip(self._coverages, diagrams, strict=True):
            if how := difference(diagrams[0], diagram):
                self._differences[counts].append((tree if isinstance(tree, str) else tree.text, how))

    def add_ungrammatical(self, sentence: Tree | str, tree: Tree | str | PregroupError) -> None:
        if not isinstance(tree, PregroupError):
            for counts in self._coverages:
                counts.add_ungrammatical(sentence if counts.grammar in self._splitting else tree)

    def reports(self, shown: int) -> list[dict[str, Any]]:
        reports = []
        for counts in self._coverages:
            found = self._differences[counts]
            shortest = sorted(dict(found).items(), key=lambda each: len(each[0]))[:shown]
            listed = [{"sentence": text, "difference": how} for text, how in shortest]
            reports.append(counts.to_dict() | {"differing": len(found), "differences": listed})
        return reports


def _length(sentence: Tree | str) -> int:
    if isinstance(sentence, str):
        return len(sentence.split())
    return sum(token.tag != "PUNCT" for token in sentence.tokens)


def _text(reports: list[dict[str, Any]], top: int) -> Iterator[str]:
    rows = [[label, *(_figure(report[key]) for report in reports)] for key, label in _FIGURES.items()]
    yield from _table([["Grammar", *(report["grammar"] for report in reports)], *rows])
    counts = [{entry["type"]: entry["count"] for entry in report["types"]} for report in reports]
    examples = {entry["type"]: entry["example"] for report in reversed(reports) for entry in report["types"]}
    listed = sorted(examples, key=lambda type: (-max(count.get(type, 0) for count in counts), type))[:top]
    if listed:
        rows = [[type, *(_figure(count.get(type, 0)) for count in counts)] for type in listed]
        header, *lines = _table([["Type", *(report["grammar"] for report in reports)], *rows])
        yield from ("", f"{header}  Example")
        yield from (f"{line}  {examples[type]}" for line, type in zip(lines, listed, strict=True))
    for report in reports:
        if caught := report["catch_all_relations"]:
            relations = ", ".join(f"{relation} ({count:,})" for relation, count in caught.items())
            yield from ("", f"Catch-all, under {report['grammar']}: {relations}")
        if report["differences"]:
            names = f"{reports[0]['grammar']} | {report['grammar']}"
            yield from ("", f"Differences, in {report['differing']:,} of the sentences: {names}")
        for each in report["differences"]:
            yield from (f"  {each['sentence']}", f"      {each['difference']}")
        if report["wrongly_reduced"]:
            yield from ("", f"Wrongly reduced, under {report['grammar']}")
            yield from (f"  {sentence}" for sentence in report["wrongly_reduced"])
        if report["failures"]:
            yield from ("", f"Failures, under {report['grammar']}")
        for failure in report["failures"]:
            yield f"{failure['count']:>7,}  {failure['cause']}"
            yield from (f"{'':11}{example}" for example in failure["examples"])


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.2%}"


def _table(rows: list[list[str]]) -> list[str]:
    return aligned(rows, figures=True).split("\n")
