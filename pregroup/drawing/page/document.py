"""The page around the sentences: its model, its numbered links and its key."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Iterable
from importlib.resources import files
from itertools import count
from typing import TYPE_CHECKING, Any, TypeAlias

from pregroup.drawing.markup import escaped
from pregroup.drawing.page.pictures import key
from pregroup.drawing.page.rivals import Offer
from pregroup.drawing.page.section import failed_section, section
from pregroup.drawing.page.svg import STYLE
from pregroup.syntax.parser.foreign import one_notice

if TYPE_CHECKING:
    from pregroup.compiler import Program

Failure: TypeAlias = tuple[str | None, Exception]

# With more sentences, their numbers would fill a telephone's screen, and the folded list serves alone.
_NUMBERED_LINKS = 40
# Figures repeat themselves, so past this many characters the sentences are compressed, to about a sixth.
_PLAIN_CHARACTERS = 2_000_000
# Each reading costs about half of what its sentence does, so a page of more words than this offers fewer.
_FEW_WORDS = 200
_MANY, _FEW = Offer(4, 0), Offer(2, 0.1)


def page(programs: Iterable[Program | Failure], model: str | None = None, **reading: Any) -> str:
    """An interactive page, as HTML: each sentence's diagram, equation, plan, analysis and logical form.

    A pair `(text, error)` is shown in its place as a sentence that failed. `model` is what to call the model.
    `reading` is whatever else `parse` was given, such as `grammar=` or `types=`. The page needs it to
    find the parser's other readings, and to say what was forced.

    >>> import pregroup
    >>> html = page([pregroup.compile("Cats like milk.", pregroup.Model.random(n=4, s=4))], "random:4")
    >>> "<title>Cats like milk.</title>" in html
    True
    """
    entries = list(programs)
    texts = [(each[0] or "(unread)") if isinstance(each, tuple) else each.diagram.text for each in entries]
    failed = [isinstance(each, tuple) for each in entries]
    words = sum(len(each.diagram.words) for each in entries if not isinstance(each, tuple))
    offer = _MANY if words <= _FEW_WORDS else _FEW
    # The parser reads each sentence again, and has given its notice of foreign text already.
    with one_notice(count(1)):
        sections = "".join(
            failed_section(number, text, each[1])
            if isinstance(each, tuple)
            else section(number, each, model, reading, offer)
            for number, (text, each) in enumerate(zip(texts, entries, strict=True), 1)
        )
    title = escaped(texts[0]) if len(entries) == 1 else f"{len(entries):,} sentences"
    if any(failed) and len(entries) > 1:
        title += f", of which {sum(failed):,} failed"
    style, script = (files(__package__).joinpath(f"page.{kind}").read_text("utf-8") for kind in ("css", "js"))
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}{style}</style>
</head>
<body>
{_contents(title, texts, failed) if len(entries) != 1 else ""}
{_main(sections)}
{key() if not all(failed) else ""}
<p class="about" role="status"></p>
<script type="module">
{script}</script>
</body>
</html>
"""


def _main(sections: str) -> str:
    if len(sections) <= _PLAIN_CHARACTERS:
        return f"<main>\n{sections}</main>"
    packed = base64.b64encode(zlib.compress(sections.encode(errors="replace"), 4)).decode()
    return f'<main data-packed="{packed}"><noscript>This page needs JavaScript.</noscript></main>'


def _contents(title: str, texts: list[str], failed: list[bool]) -> str:
    def link(number: int, text: str) -> str:
        mark = ' class="failed" title="failed"' * failed[number - 1]
        return f'<a href="#sentence-{number}"{mark}>{text}</a>'

    numbers = "".join(link(number, str(number)) for number in range(1, len(texts) + 1))
    listed = "".join(f"<li>{link(number, escaped(text))}</li>" for number, text in enumerate(texts, 1))
    return f"""<nav aria-label="Sentences">
<div class="numbers">
<a rel="prev" aria-label="Previous sentence">‹</a><a rel="next" aria-label="Next sentence">›</a>
{numbers if len(texts) <= _NUMBERED_LINKS else ""}</div>
<details><summary>{title}</summary><ol>{listed}</ol></details>
</nav>"""
