import pytest

import pregroup

AMBIGUOUS = ["old=n n.l", "men=n", "and=n.r n n.l", "women=n"]


def test_text_goes_to_standard_output(cli):
    assert cli("draw", "Alice likes milk.") == (
        0,
        pregroup.parse("Alice likes milk.").draw().text() + "\n",
        "",
    )


def test_a_figure_goes_to_a_file(cli, picture, tmp_path):
    assert cli("draw", "Alice likes milk.", "--arcs", "--wiring", "--out", tmp_path / "a.svg") == (0, "", "")
    shown = picture((tmp_path / "a.svg").read_text("utf-8"))
    assert shown.words == ["Alice", "likes", "milk"] and "nsubj" in {label.text for label in shown.labels}


def test_several_sentences_share_a_figure_or_get_a_file_each(cli, picture, tmp_path):
    sentences = "Cats sleep.", " ", "Dogs bark."
    for name in ("all.svg", "one-{}.svg"):
        status, _, err = cli("draw", *sentences, "--out", tmp_path / name)
        assert status == 1 and "sentence 2" in err and "1 of 3" in err
    assert {path.name: picture(path.read_text("utf-8")).words for path in tmp_path.iterdir()} == {
        "all.svg": ["Cats", "sleep", "Dogs", "bark"],
        "one-1.svg": ["Cats", "sleep"],
        "one-3.svg": ["Dogs", "bark"],
    }


def test_types_and_their_readings(cli):
    status, out, _ = cli("draw", "--types", *AMBIGUOUS, "--goal", "n", "--readings", "--columns", 0)
    assert status == 0 and out.split("\n")[2].count("women") == 2
    assert cli("draw", "--types", "n", "n.r s", "--steps").out.split()[-2:] == ["≤", "s"]


def test_types_that_do_not_reduce_are_still_drawn(cli, tmp_path):
    status, _, err = cli("draw", "--types", "n", "n.r s", "milk=n", "--out", tmp_path / "a.txt")
    assert status == 1 and "n of 'milk'" in err and "×" in (tmp_path / "a.txt").read_text("utf-8")


def test_readings_by_a_grammar_of_word_entries(cli, tmp_path):
    (tmp_path / "fish.toml").write_text(
        'atoms = ["n", "s"]\n[words]\ntime = ["n", "s n.l"]\nflies = ["n", "n.r s"]\n'
    )
    status, out, _ = cli("draw", "time flies", "--grammar", tmp_path / "fish.toml", "--readings")
    assert status == 0 and out.count("flies") == 2 and "nˡ" in out and "nʳ" in out


def test_the_plan(cli):
    status, out, _ = cli("draw", "Alice likes milk.", "--plan", "--model", "random:4")
    assert status == 0 and "160 FLOPs" in out and "4×4×4" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Cats sleep", "--out", "a.jpg"], "end its name"),
        (["Cats sleep", "--plan", "--arcs"], "--plan"),
        (["Cats sleep", "--model", "add"], "--plan"),
        (["Cats sleep", "--readings", "--arcs"], "first reading"),
        (["--types"], "takes types"),
        (["--types", "s", "--arcs"], "no dependency arcs"),
        ([], "give a sentence"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, message):
    status, out, err = cli("draw", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err
