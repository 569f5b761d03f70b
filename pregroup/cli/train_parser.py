"""`pregroup train-parser`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from pregroup.errors import PregroupError
from pregroup.io.extras import require


def train_parser(
    treebanks: Annotated[list[Path], typer.Argument(help="CoNLL-U files in Universal Dependencies.")],
    out: Annotated[Path, typer.Option(help="The parser's folder, to pass as --pipeline.")],
    language: Annotated[
        str, typer.Option(help="spaCy's code for the language, whose tokeniser is used.")
    ] = "en",
    encoder: Annotated[
        str, typer.Option(help="A BERT, RoBERTa or XLM-R model: its name on Hugging Face, or its folder.")
    ] = "sentence-transformers/all-MiniLM-L6-v2",
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the treebanks.")] = 10,
    dev: Annotated[
        Path | None,
        typer.Option(help="CoNLL-U on which confidence is calibrated.", show_default="1 sentence in 20"),
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(help="What labels --text: a parser's name or folder, or a larger encoder.")
    ] = None,
    text: Annotated[
        list[Path] | None,
        typer.Option(help="Raw text, whose sentences of 3 to 45 words are learned too. May be repeated."),
    ] = None,
    words: Annotated[int, typer.Option(min=1, help="How many words of --text are labelled.")] = 1_000_000,
    passes: Annotated[int, typer.Option(min=1, help="Passes over what is labelled.")] = 1,
    fast: Annotated[
        bool,
        typer.Option("--fast", help="Make a small parser, which takes only word vectors from --encoder."),
    ] = False,
) -> None:
    """Train a parser on a treebank. Run again, it goes on from its checkpoints, which are in OUT.work.

    Example: pregroup train-parser french.conllu --language fr --encoder xlm-roberta-base --out french
    """
    for module in ("torch", "transformers", "onnx", "scipy"):
        require(module, "parser")
    from pregroup.learning.parser.recipe import Course, Recipe
    from pregroup.syntax.parser.description import FILE
    from pregroup.syntax.pipeline import name_of

    if out.exists() and not (out / FILE).exists() and (out.is_file() or any(out.iterdir())):
        raise PregroupError(f"{out} holds something other than a parser: name a new folder")
    for name in "pregroup.learning.parser", "pregroup.fitting":
        logging.getLogger(name).setLevel(logging.INFO)
    held_out, texts = str(dev) if dev else None, tuple(map(str, text or ()))
    recipe = Recipe(
        tuple(map(str, treebanks)), language, encoder, epochs, held_out, teacher, texts, words, passes, fast
    )
    course = Course(recipe, Path(f"{out.resolve()}.work"))
    share = course.run(out)
    print(f"{out}: the right diagram for {share:.1%} of {len(course.dev):,} sentences held out")
    if (spelled := name_of(out)) != str(out):
        print(f"pass it as --pipeline {spelled}, since {out} alone names the English parser")
