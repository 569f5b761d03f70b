"""The page of `explain --html`, in headless Chromium and Firefox."""

import copy
import re
import shutil
import socket
import subprocess
from html import escape
from itertools import pairwise
from pathlib import Path

import pytest

import pregroup
from pregroup import logic, parsing
from pregroup.drawing.page import document, page, rivals
from pregroup.drawing.page.links import Links
from pregroup.drawing.plans import Outline
from pregroup.syntax.tree import Token, Tree

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
COUNTED = Path(__file__).parents[1] / "formats" / "release-0.1" / "counted"
PHONE, SCREEN = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}
AWKWARD = ["</script>", "<img/src=x>", "'\"><b>", "&amp;", "<!--", "<script>"]
GIFT = (
    "Alice/PROPN/3/nsubj quickly/ADV/3/advmod gave/VERB/0/root Bob/PROPN/3/iobj "
    "a/DET/7/det red/ADJ/7/amod book/NOUN/3/obj"
)
CATS = "Cats/NOUN/2/nsubj like/VERB/0/root the/DET/4/det milk/NOUN/2/obj"
# Fifteen times "beside the station", each on the noun before it.
LONG = "Dogs/NOUN/2/nsubj chase/VERB/0/root cats/NOUN/2/obj " + " ".join(
    f"beside/ADP/{n + 3}/case the/DET/{n + 3}/det station/NOUN/{n}/nmod" for n in range(3, 48, 3)
)
SENTENCES = ("gift", "random", "failed", "add", "relational", "long", "address", "awkward", "blank")
SENTENCES += ("telescope", "frobenius-sum")
TELESCOPE = "I saw the man with the telescope"


def diagram_of(words):
    fields = [word.rsplit("/", 3) for word in words.split()]
    tokens = [
        Token(n, w, w.lower(), tag, int(head), label) for n, (w, tag, head, label) in enumerate(fields, 1)
    ]
    return pregroup.parse(Tree(tuple(tokens), " ".join(token.text for token in tokens)))


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    random, cats = pregroup.Model.random(n=4, s=3), diagram_of(CATS)
    awkward = pregroup.Diagram.from_words([(word, "s s.l") for word in AWKWARD] + [("end", "s")])
    entries = [
        pregroup.compile(diagram_of(GIFT)),
        pregroup.compile(cats, random),
        ("Colourless <ideas>", pregroup.PregroupError("it has <no> verb")),
        pregroup.compile(cats, pregroup.Model.load(COUNTED, "add")),
        pregroup.compile(cats, pregroup.Model.load(COUNTED, "relational")),
        pregroup.compile(diagram_of(LONG), random),
        pregroup.compile(diagram_of(f"See/VERB/0/root example.org/{'page' * 30}/NOUN/1/obj"), random),
        pregroup.compile(awkward, random),
        pregroup.compile(pregroup.Diagram("?!", (), (), ())),
        pregroup.compile(TELESCOPE, random),
        pregroup.compile(cats, pregroup.Model.load(COUNTED, "frobenius-sum")),
    ]
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_text(page(entries), "utf-8")
    return path


@pytest.fixture(scope="module")
def tab(file):
    """One tab for all the tests. It fails if the page raises an error or asks for anything else."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=chromium, args=QUIET.split()).new_page(has_touch=True)
        errors, requests = [], []
        tab.on("pageerror", errors.append)
        tab.on("request", lambda request: requests.append(request.url))
        tab.set_default_timeout(60_000)
        yield tab
    assert not errors and set(requests) <= {file.as_uri()}


@pytest.fixture
def visit(tab, file):
    def open(name, size=SCREEN):
        tab.set_viewport_size(size)
        tab.goto(f"{file.as_uri()}#sentence-{SENTENCES.index(name) + 1}")
        section = tab.locator(f"#sentence-{SENTENCES.index(name) + 1}")
        section.wait_for()
        return section

    tab.goto("about:blank")
    return open


def texts(within, selector):
    return within.locator(selector).filter(visible=True).all_text_contents()


def keys(section, selector):
    found = section.locator(selector).evaluate_all("all => all.map(each => each.dataset.key)")
    return sorted(set(found))


def test_at_the_end_every_cup_is_greyed_and_focus_stays(tab, visit):
    section = visit("gift")
    slider, cups = section.locator("[type=range]"), diagram_of(GIFT).cups
    slider.press("End")
    assert keys(section, ".diagram path.done") == sorted(f"wire-{left}" for left, _ in cups)
    assert section.locator("path.done").first.evaluate("path => getComputedStyle(path).opacity") == "0.3"
    assert "Done" in section.locator("output").text_content()
    for button, limit in ((".back", "0"), (".next", slider.get_attribute("max"))):
        section.locator(button).focus()
        for _ in range(12):
            tab.keyboard.press("Enter")
        assert slider.input_value() == limit
        assert section.locator(button).evaluate("button => button === document.activeElement")


def test_a_step_marks_its_words_its_wire_and_its_letter(visit):
    section = visit("random")
    section.locator(".next").click()
    assert "Step 1 of 3. Contract “the” and “milk”: cd, d → c" in section.locator("output").text_content()
    assert texts(section, ".equation .absorbed small") == ["the", "milk"] == texts(section, "text.absorbed")
    assert texts(section, "var.now") == ["d", "d"] and keys(section, "path.now") == ["wire-5"]
    section.locator(".plan button").last.click()
    assert "Step 3 of 3" in section.locator("output").text_content()
    assert texts(section, ".equation .absorbed small") == ["Cats", "like", "the", "milk"]


def test_a_wire_lights_through_caps_and_stays_lit_once_clicked(tab, visit):
    section = visit("random")
    noun = section.locator(".diagram text[data-key^=wire]:visible", has_text="n").last
    noun.hover()
    assert keys(section, "path.lit") == ["wire-3", "wire-5"] and texts(section, "var.lit") == list("ccdd")
    assert section.locator("path.lit").first.evaluate("path => getComputedStyle(path).strokeWidth") == "1.8px"
    section.locator("h1").hover()
    assert not section.locator(".lit").count()
    noun.click()
    section.locator("h1").hover()
    assert texts(section, "var.lit") == list("ccdd") and "“the” and “milk”" in tab.text_content(".about")
    assert not texts(section, "text.letter")
    section.locator(".letters").check()
    assert sorted(texts(section, "text.letter")) == list("abcd")


def test_a_tap_selects_until_the_next(tab, visit):
    section = visit("random", PHONE)
    section.locator(".equation var").first.tap()
    section.locator(".next").tap()
    assert keys(section, "path.lit") == ["wire-0"]
    section.locator(".diagram text[data-key=wire-2]:visible").first.tap()
    assert texts(section, "var.lit") == ["b", "b"]


def test_the_keyboard_reaches_every_wire_and_index(tab, visit):
    section = visit("random")
    section.locator(".next").focus()
    reached = []
    for _ in range(13):
        tab.keyboard.press("Tab")
        reached.append(tab.evaluate("document.activeElement.dataset.key"))
    assert {*(f"wire-{n}" for n in (0, 2, 3, 5)), *(f"index-{x}" for x in "abcd")} <= set(reached)
    tab.keyboard.press("Enter")
    section.locator(".next").focus()
    assert keys(section, "path.lit") == ["wire-3", "wire-5"]
    tab.keyboard.press("Escape")
    assert not section.locator(".lit").count()


def test_each_model_says_what_it_makes_of_the_wires(tab, visit):
    section = visit("add")
    assert "does not use the wires" in section.locator(".facts").text_content()
    section.locator(".diagram text[data-key=wire-0]:visible").first.click()
    assert keys(section, "path.lit") == ["wire-0"] and "no index" in tab.text_content(".about")
    section = visit("relational")
    assert "Relational" in section.locator(".facts").text_content()
    section.locator(".diagram text[data-key=wire-2]:visible").first.click()
    result = section.locator(".equation > div").last
    assert result.locator("var.lit").count() == result.locator("var").count() == 2


def test_a_word_opens_and_its_inner_index_lights_it(tab, visit):
    section = visit("gift")
    assert not texts(section, ".formula") and section.locator(".plan > li").count() == 7
    section.locator(".diagram text:visible", has_text="gave").click()
    own = set(texts(section, ".equation > div > code var"))
    inner = next(each for each in texts(section, ".formula var") if each not in own)
    section.locator(f".formula var[data-key=index-{inner}]:visible").first.click()
    assert texts(section, ".diagram text.lit") == ["gave"] and "inside “gave”" in tab.text_content(".about")
    analysis, term = texts(section, "pre")
    assert "subject: Alice" in analysis and "λ" in term


def test_one_sentence_at_a_time_with_failures_in_their_place(tab, visit):
    visit("gift")
    tab.click("nav .numbers a:text-is('3')")
    tab.wait_for_selector("#sentence-3")
    assert texts(tab, "h1") == ["Colourless <ideas>"] and "it has <no> verb" in texts(tab, "p.failed")[0]
    tab.click("a[rel=prev]")
    tab.wait_for_selector("#sentence-2")
    for number in (3, 1):
        tab.evaluate("history.back()")
        tab.wait_for_selector(f"#sentence-{number}")
        assert len(texts(tab, "h1")) == 1


OUTSIDE = """() => [...document.querySelectorAll('svg, table, pre, h1, .formula, .key')]
    .filter(each => each.getBoundingClientRect().right > innerWidth).length"""
EVERY_STEP = """section => {
    const slider = section.querySelector('[type=range]'), bar = section.querySelector('.bar'), unseen = [];
    for (let step = 1; step < slider.max; step++) {
        slider.value = step;
        slider.dispatchEvent(new Event('input'));
        const { top, bottom } = bar.getBoundingClientRect();
        const wires = [...section.querySelectorAll('path.now')].map(path => path.getBoundingClientRect());
        const seen = wires.some(box => box.height && box.top >= bottom && box.bottom <= innerHeight);
        if (top < 0 || !seen) unseen.push(step);
    }
    return unseen;
}"""


@pytest.mark.parametrize("size", [PHONE, SCREEN], ids=["phone", "screen"])
def test_everything_fits_and_each_step_is_in_view(tab, visit, size):
    for name in ("gift", "address", "blank", "long"):
        section = visit(name, size)
        section.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
        assert tab.evaluate(OUTSIDE) == 0 and tab.evaluate(
            "document.documentElement.scrollWidth <= innerWidth"
        )
    assert section.evaluate(EVERY_STEP) == []
    assert section.locator("[type=range]").bounding_box()["width"] > 0.45 * section.bounding_box()["width"]
    assert "a₁" in texts(section, ".equation var")


def test_words_stay_text(tab, visit):
    section = visit("awkward")
    assert texts(section, ".equation small")[:6] == AWKWARD == texts(section, "text[data-key^=word]")[:6]
    section.locator(".next").click()
    assert "<script>" in section.locator("output").text_content() and not tab.locator("img, b").count()


def test_a_large_page_is_compressed_and_works_alike(tab, tmp_path, monkeypatch):
    programs = [pregroup.compile(diagram_of(each), pregroup.Model.random(n=4, s=3)) for each in (LONG, CATS)]
    plain = page(programs)
    monkeypatch.setattr(document, "_PLAIN_CHARACTERS", 0)
    packed = page(programs)
    assert len(packed) < len(plain) / 4
    shown = []
    for name, html in (("plain", plain), ("packed", packed)):
        (path := tmp_path / f"{name}.html").write_text(html, "utf-8")
        other = tab.context.browser.new_page()
        other.goto(f"{path.as_uri()}#sentence-2")
        other.locator("#sentence-2 .next").click()
        assert "Step 1 of 3. Contract “the” and “milk”" in other.text_content("#sentence-2 output")
        shown.append(other.inner_html("main").strip())
        other.close()
    assert shown[0] == shown[1]


def test_printing_shows_every_sentence_whole(tab, visit, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    visit("gift")
    tab.pdf(path=tmp_path / "page.pdf", format="A4")
    printed = subprocess.run(["pdftotext", tmp_path / "page.pdf", "-"], capture_output=True, text=True).stdout
    assert "it has <no> verb" in printed and printed.count("at the peak") == len(SENTENCES) - 1
    assert "3. Colourless" in printed and f"10. {TELESCOPE}" in printed
    assert printed.count("Reading 5, chance") == 1 and not tab.locator(".other[open]").count()
    diagram = printed.split("Dogs chase cats")[1].split("Equation")[0].partition("Model:")[2]
    assert diagram.count("station") == 15


def test_the_command_shows_a_failure_and_names_the_model(cli, tmp_path):
    result = cli("explain", "Cats sleep.", " ", "--model", "random:4", "--html", tmp_path / "a.html")
    html = (tmp_path / "a.html").read_text("utf-8")
    assert result.status == 1 and "Model: random:4" in html and "Sentence 2 failed" in html


def test_print_keeps_each_caption_with_its_diagram(tab, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    model = pregroup.Model.random(n=2, s=2)
    sentences = [f"Zebras saw the man{' beside the station' * n} with the telescope" for n in (0, 3, 12)]
    (path := tmp_path / "a.html").write_text(page(pregroup.compile(s, model) for s in sentences), "utf-8")
    other = tab.context.browser.new_page()
    other.goto(path.as_uri())
    other.pdf(path=tmp_path / "a.pdf", format="A4")
    other.close()
    printed = subprocess.run(["pdftotext", "-raw", tmp_path / "a.pdf", "-"], capture_output=True, text=True)
    captions = 0
    for sheet in printed.stdout.split("\f"):
        for under in re.split(r"Reading \d, chance|Model:|Parse\n", sheet)[1:]:
            captions += 1
            assert re.search("(?<!“)Zebras", under), under
    assert captions == len(sentences) * 6


def test_the_other_readings_are_folded_each_with_its_chance_and_its_difference(visit):
    section, (first, second) = visit("telescope"), parsing.alternatives(TELESCOPE, 2)
    assert f"confidence: {first.confidence:.0%} · 4 other readings" in texts(section, ".facts")[0]
    assert len(texts(section, ".diagram")) == 1 and len(texts(section, ".other > summary")) == 4
    section.locator(".to-others").click()
    fold = section.locator(".other").first
    head = second.tree.token(second.tree.token(7).head).text
    assert texts(fold, "summary") == [
        f"Reading 2, chance {second.confidence:.0%}: “telescope” depends on “{head}”; "
        f"“with” is {second.words[4].type.unicode()}"
    ]
    analysis, term = texts(fold, "pre")
    assert analysis.strip() == str(second.analysis)
    assert term == logic.readings(second.tree).preferred.show(width=72) != texts(section, ".term pre")[0]
    assert "with telescope" in texts(fold, ".analysis mark")[0] and texts(fold, ".term mark")
    # "with" is retyped. Its cup with "the" and the subject's cup are as they were.
    changed = keys(fold, "path.changed")
    assert [key for key in changed if key.startswith("word")] == ["word-4"]
    assert "wire-5" in changed and not {"wire-0", "wire-9"} & set(changed)


def test_another_reading_is_stepped_through_and_each_keeps_its_step(tab, visit):
    section = visit("telescope", PHONE)
    first, fold = section.locator(".reading").first, section.locator(".other").first
    section.locator(".next").click()
    fold.locator("summary").click()
    fold.locator(".start").click()
    section.locator(".next").click()
    assert texts(section, "output")[0].startswith("Reading 2. Step 2 of 6.")
    assert len(keys(fold, "path.done")) == 1 and not keys(first, "path.done")
    section.locator("[type=range]").press("End")
    cups = parsing.alternatives(TELESCOPE, 2)[1].cups
    assert keys(fold, "path.done") == sorted(f"wire-{left}" for left, _ in cups)
    tab.evaluate("scrollTo(0, 0)")
    section.locator("output", has_text="Reading 1. Step 1 of 6.").wait_for()


def test_a_long_page_offers_fewer_readings_but_always_one(monkeypatch):
    program = pregroup.compile("Cats like milk.", pregroup.Model.random(n=2, s=2))
    assert page([program]).count('class="reading other"') == 4
    monkeypatch.setattr(document, "_FEW_WORDS", 2)
    assert page([program]).count('class="reading other"') == 1


def test_a_given_tree_has_no_chance_and_no_others():
    html = page([pregroup.compile(diagram_of(CATS), pregroup.Model.random(n=2, s=2))])
    assert "confidence" not in html and "Other readings" not in html


def test_a_program_that_has_lost_its_model_still_shows_the_other_diagrams():
    html = page([copy.deepcopy(pregroup.compile(TELESCOPE, pregroup.Model.random(n=2, s=2)))])
    assert html.count("This reading cannot be compiled") == 4 and html.count("<h3>Analysis") == 4


def test_a_forced_parse_says_so_and_has_the_chance_that_the_parser_gave_it(cli, tmp_path):
    def explained(*options):
        cli("explain", TELESCOPE, "Cats sleep.", "--model", "random:2", "--html", tmp_path / "a", *options)
        return (tmp_path / "a").read_text("utf-8").split("<section")[1:]

    first, second = parsing.alternatives(TELESCOPE, 2)
    forced, untouched = explained("--type", f"with={second.words[4].type}")
    assert f"This parse was forced: “with” must be {second.words[4].type.unicode()}.<" in forced
    assert f"unforced: {second.confidence:.0%}" in forced and f"2, chance {first.confidence:.0%}" in forced
    assert "forced" not in untouched
    assert "The parser prefers it anyway" in explained("--type", f"with={first.words[4].type}")[0]
    # `page` need not be told of the types.
    html = page([pregroup.compile(TELESCOPE, types={"with": second.words[4].type})])
    assert "This parse was forced." in html and f"unforced: {second.confidence:.0%}" in html


@pytest.mark.parametrize("head", ["telescope=saw", "7=2", "#7=saw"])
def test_a_forced_head_is_named_by_its_words(cli, tmp_path, head):
    cli("explain", TELESCOPE, "--model", "random:2", "--head", head, "--html", tmp_path / "a.html")
    html = (tmp_path / "a.html").read_text("utf-8")
    chance = next(each for each in parsing.alternatives(TELESCOPE) if each.tree.token(7).head == 2).confidence
    assert "This parse was forced: “telescope” must depend on “saw”." in html
    assert f"unforced: {chance:.0%}" in html


def test_words_stay_text_in_other_readings_and_notices(tab, tmp_path):
    sentence, types = 'I saw the <b>man</b> with <img/src=x> "&amp;" </script>', {"saw": "n.r s n.l"}
    program = pregroup.compile(sentence, pregroup.Model.load(COUNTED, "relational"), types=types)
    (path := tmp_path / "a.html").write_text(page([program], types=types), "utf-8")
    other = tab.context.browser.new_page()
    other.goto(path.as_uri())
    other.locator(".to-others").click()
    other.locator("output", has_text="Reading 2").wait_for()
    assert texts(other, "h1") == [sentence] and not other.locator("img, b").count()
    assert "<" in "".join(texts(other, ".notice")) and "<" in "".join(texts(other, ".other text"))
    other.close()


def test_a_forced_parse_that_the_parser_would_not_find_gets_no_chance(monkeypatch):
    monkeypatch.setattr(rivals, "_SEARCHED", 2)
    types = {"with": "n n.l"}
    html = page([pregroup.compile(TELESCOPE, pregroup.Model.random(n=2, s=2), types=types)], types=types)
    assert "unforced: not among its likeliest" in html


def test_the_page_has_the_terminals_notices(tab, cli, tmp_path):
    german = "Der Hund schläft nicht in dem Garten"
    options = "--lexicon", COUNTED, "--model", "add", "--html", tmp_path / "a.html"
    result = cli("explain", "Zorbs blorf.", german, *options)
    unknown = re.search("unknown words, (.*)", result.err)[1]
    first, second = (tmp_path / "a.html").read_text("utf-8").split("<section")[1:]
    assert "Zorbs" in unknown and f"Unknown words, {escape(unknown)}." in first and "English" not in first
    assert "seems not to be English" in second and result.err.count("seems not to be English") == 1


@pytest.mark.parametrize("size", [PHONE, SCREEN], ids=["phone", "screen"])
def test_next_stays_under_the_finger(tab, visit, size):
    section = visit("long", size)
    box = section.locator(".next").bounding_box()
    for _ in range(20):
        tab.mouse.click(box["x"] + 10, box["y"] + 10)
    assert "Step 20 of" in texts(section, "output")[0] and section.locator(".next").bounding_box() == box


def test_the_focus_stays_on_the_link_to_the_next_sentence(tab, visit):
    visit("gift")
    tab.locator("a[rel=next]").focus()
    for number in (2, 3, 4):
        tab.keyboard.press("Enter")
        tab.wait_for_selector(f"#sentence-{number}")
    assert tab.evaluate("document.activeElement.rel") == "next"


def test_escape_clears_a_choice_made_with_the_mouse(tab, visit):
    section = visit("random")
    section.locator(".diagram text[data-key=wire-0]:visible").first.click()
    assert section.locator(".lit").count()
    tab.keyboard.press("Escape")
    assert not section.locator(".lit").count() and not tab.text_content(".about")


@pytest.mark.parametrize("focus", [None, "[type=range]", ".back", ".letters", "a[rel=next]", ".key summary"])
def test_keys_step_wherever_the_focus_is(tab, visit, focus):
    slider = visit("random").locator("[type=range]")
    if focus:
        tab.locator(focus).filter(visible=True).focus()
    reached = ""
    for key in (
        "ArrowRight",
        "ArrowDown",
        "PageDown",
        "PageDown",
        "PageDown",
        "ArrowLeft",
        "ArrowUp",
        "PageUp",
    ):
        tab.keyboard.press(key)
        reached += slider.input_value()
    assert reached == "12344321"


LINE_STARTS = """pre => [...pre.querySelectorAll('i')]
    .map(indent => [indent.textContent.length, indent.getBoundingClientRect().right])"""


def test_on_a_phone_a_term_keeps_its_nesting_and_the_parse_can_be_read(visit):
    section = visit("gift", PHONE)
    term = section.locator(".term pre:visible")
    starts = sorted(term.evaluate(LINE_STARTS))
    assert len({indent for indent, _ in starts}) > 2
    assert all((a < b) == (left < right) for (a, left), (b, right) in pairwise(starts))
    lines = term.evaluate("pre => pre.clientHeight / parseFloat(getComputedStyle(pre).lineHeight)")
    assert round(lines) == len(term.text_content().splitlines())
    assert term.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
    section = visit("long", PHONE)
    section.locator(".parse summary").click()
    label = section.locator(".parse text:visible", has_text="nsubj")
    assert label.evaluate("text => text.getAttribute('font-size') * text.getScreenCTM().a") >= 10


def test_a_short_diagram_grows_with_the_window(visit):
    assert visit("random").locator(".diagram svg:visible").bounding_box()["width"] > 500


def test_the_open_wire_is_one_index_which_the_default_model_reads_out():
    program = pregroup.compile(diagram_of(CATS))
    wire = Links(program.diagram, Outline(program)).things(factors=False)["wire-2"]
    assert wire["lights"] == ["wire-2", "index-b"]
    said = (
        r"The open wire of “like” is b \(size \d+\)\. “meaning” reads it out as the result, e \(size 256\)\."
    )
    assert re.fullmatch(said, wire["says"])


def test_a_cup_that_is_contracted_twice_lights_twice(visit):
    section, lit = visit("frobenius-sum"), []
    for number in range(6):
        section.locator(".next").click()
        lit += keys(section, "path.now")
        assert len(lit) == number + 1 and len(keys(section, "path.done")) == max(0, number - 3)
    assert sorted(lit) == sorted(["wire-0", "wire-3", "wire-5"] * 2)


@pytest.fixture
def firefox():
    """Driven by Marionette, since Playwright needs a build of its own."""
    marionette = pytest.importorskip("marionette_driver.marionette")
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    browser = marionette.Marionette(bin=program, port=port, headless=True, gecko_log="-")
    browser.start_session()
    yield browser
    browser.cleanup()


def test_firefox_by_touch_and_keyboard_at_both_widths(firefox, file):
    from marionette_driver import Wait
    from marionette_driver.keys import Keys

    def found(selector):
        return firefox.find_elements("css selector", f"section:not([hidden]) {selector}")

    def run(function):
        section = "document.querySelector('section:not([hidden])')"
        return firefox.execute_script(f"return ({function})({section})", sandbox=None)

    def wait_for(number):
        Wait(firefox).until(lambda _: run("section => section.id") == f"sentence-{number}")

    def lit():
        return {each.get_attribute("data-key") for each in found("path.lit")}

    for size in (SCREEN, PHONE):
        firefox.set_window_rect(**size)
        firefox.navigate(f"{file.as_uri()}#sentence-2")
        wait_for(2)
        finger = firefox.actions.sequence("pointer", "finger", {"pointerType": "touch"})
        finger.click(found(".equation var")[0]).perform()
        Wait(firefox).until(lambda _: lit() == {"wire-0"})
        found("[type=range]")[0].send_keys(Keys.END)
        assert len({each.get_attribute("data-key") for each in found("path.done")}) == 3
        found(".next")[0].send_keys(Keys.ENTER)
        assert run("() => document.activeElement.className") == "next"
        firefox.actions.sequence("key", "keys").send_keys([Keys.TAB, Keys.TAB, Keys.ENTER]).perform()
        found(".next")[0].send_keys(Keys.ENTER)
        assert lit() == {"wire-3", "wire-5"}
        for number in (7, 6):
            firefox.find_element("link text", str(number)).click()
            wait_for(number)
            assert run(OUTSIDE) == 0
        assert run(EVERY_STEP) == []
        firefox.go_back()
        wait_for(7)
