"""The page of `explain --html`, in headless Chromium."""

import shutil

import pytest

import pregroup
from pregroup.drawing.page import page

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page of the programs, and fails if it raises an error or asks for anything else."""
    tab, path, seen = browser.new_page(), tmp_path / "page.html", []
    tab.on("pageerror", seen.append)
    tab.on("request", lambda request: seen.append(request.url))

    def open(*programs):
        path.write_text(page(programs), "utf-8")
        tab.goto(path.as_uri())
        return tab

    yield open
    tab.close()
    assert seen == [path.as_uri()]


@pytest.fixture(scope="module")
def model():
    return pregroup.Model.random(n=4, s=3)


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def test_pointing_at_a_wire_lights_its_partner_and_index(visit, model, transitive):
    tab = visit(pregroup.compile(transitive, model))
    tab.locator(".diagram text", has_text="n").last.hover()
    assert texts(tab, ".diagram text.lit") == ["n", "l", "n"]
    assert texts(tab, ".equation > span:has(.lit) small") == ["like", "milk"]
    assert len(set(texts(tab, "var.lit"))) == 1
    lit, plain = (
        tab.locator(f".diagram path{state}[fill=none]").first.evaluate(
            "path => getComputedStyle(path).stroke"
        )
        for state in (".lit", ":not(.lit)")
    )
    assert lit != plain

    tab.locator("var").first.hover()
    assert texts(tab, ".diagram text.lit") == ["n", "n", "r"]
    tab.locator("h1").hover()
    assert not tab.locator(".lit").count()


def test_stepping_through_the_contraction(visit, model, transitive):
    tab = visit(pregroup.compile(transitive, model))
    assert tab.locator(".back").is_disabled() and not tab.locator(".absorbed").count()
    tab.click(".next")
    assert "Step 1 of 2" in tab.text_content("output")
    absorbed = texts(tab, ".equation .absorbed small")
    assert len(absorbed) == 2 and "like" in absorbed
    assert texts(tab, ".equation > span:has(.now) small") == absorbed == texts(tab, ".diagram text.absorbed")
    tab.click(".next")
    assert texts(tab, ".equation .absorbed small") == ["Cats", "like", "milk"]
    assert tab.locator("var.done").count() == 2 and tab.locator(".next").is_disabled()
    tab.locator(".plan text", has_text="like").click()
    assert "Step 1 of 2" in tab.text_content("output")


def test_a_file_of_sentences_under_the_default_model(visit, hard):
    programs = [pregroup.compile(diagram) for diagram in (*hard[7:], pregroup.Diagram("?!", (), (), ()))]
    tab = visit(*programs)
    assert texts(tab, "h1") == [program.diagram.text for program in programs]
    assert ["".join(equation.split()) for equation in tab.locator(".equation").evaluate_all(
        "all => all.map(one => [...one.querySelectorAll('code')].map(code => code.textContent).join(''))"
    )] == [program.equation.replace("->", "→") for program in programs]  # fmt: skip
    section, steps = tab.locator("section").nth(3), len(programs[3].steps)
    section.locator("input").fill(str(steps))
    assert f"Step {steps} of {steps}" in section.locator("output").text_content()
    assert tab.locator(".absorbed").count() == section.locator(".absorbed").count() > 0
    assert texts(section, ".parse tr:nth-child(2) td") == [token.text for token in hard[10].tree.tokens]


def test_words_stay_text(visit, model):
    words = ["</script>", "<img/src=x>", "'\"><b>", "&amp;", "<!--"]
    diagram = pregroup.Diagram.from_words([(word, "s s.l") for word in words] + [("end", "s")])
    tab = visit(pregroup.compile(diagram, model))
    assert tab.title() == diagram.text and not tab.locator("img, b").count()
    assert texts(tab, ".equation small")[:5] == words == texts(tab, ".diagram text[data-key^=word]")[:5]
    tab.click(".next")
    assert "<!--" in tab.text_content("output") and not tab.locator("img, b").count()
