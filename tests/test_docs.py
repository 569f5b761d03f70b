"""The manual's examples, run as they are written."""

import codeop
import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS = {"training.md": "torch", "texts.md": "torch", "entailment.md": "z3"}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return re.findall(r"^```(pycon|console)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def test_the_tutorial_can_be_typed_at_a_prompt():
    """Unlike doctest, a prompt needs an empty line after a class or a loop."""
    pending = ""
    text = "".join(block for _, block in blocks(ROOT / "docs" / "tutorial.md"))
    for prompt, line in re.findall(r"^(>>>|\.\.\.) ?(.*)", text, re.M):
        assert (prompt == "...") == bool(pending), line
        pending = "" if codeop.compile_command(pending + line) else f"{pending}{line}\n"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples_give_what_the_page_shows(page, cli, tmp_path, monkeypatch):
    if page.name in NEEDS:
        pytest.importorskip(NEEDS[page.name])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    names = {}
    for language, block in blocks(page):
        if language == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            report = []
            doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(
                examples, out=report.append, clear_globs=False
            )
            assert not report, "".join(report)
            names = examples.globs
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", ""), re.M):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "pregroup"
            result = cli(*arguments)
            if not shown.strip():
                assert result.status == 0, result.err
                continue
            outputs = (result.out, result.err + result.out, result.out + result.err)
            matches = [doctest.OutputChecker().check_output(shown, output, FLAGS) for output in outputs]
            assert any(matches), f"$ {command}\n{result.err}{result.out}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
