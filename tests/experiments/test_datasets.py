import pytest

import pregroup
from pregroup.errors import PregroupError
from pregroup.experiments import read_dataset, statistics

SAMPLES = {
    "ML2008": (
        "participant verb noun landmark input hilo\np1 fade light dim 7 high\np2 fade light dim 6 high\n",
        [("light fade", "light dim")],
    ),
    "GS2011": (
        "participant verb subject object landmark input hilo\np1 run cook kitchen manage 7 HIGH\n",
        [("cook run kitchen", "cook manage kitchen")],
    ),
    "GS2012": (
        "sentence_id annotator_id adj_subj subj landmark verb adj_obj obj annotator_score\n"
        "1 1 old cook run manage busy kitchen 7\n",
        [("old cook run busy kitchen", "old cook manage busy kitchen")],
    ),
    "KS2014": ("cook bake pie chef roast goose 4\n" * 2, [("cook bake pie", "chef roast goose")]),
    "RELPRON": (
        "SBJ oven_N: device_N that bake_V pie_N \nOBJ pie_N: food_N that oven_N bake_V\n",
        [
            (term, clause)
            for term in ("oven", "pie")
            for clause in ("device that bake pie", "food that oven bake")
        ],
    ),
    "SICK": (
        "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n"
        "1\tHe naps\tHe rests\t4\tNEUTRAL\n",
        [("He naps", "He rests")],
    ),
}
SAVED = {
    "as published": lambda text: text,
    "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "with a title": lambda text: "My copy\n\n" + text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_set_is_known_by_its_content(tmp_path, name, saved):
    text, pairs = SAMPLES[name]
    (tmp_path / "download.txt").write_bytes(SAVED[saved](text).encode())
    dataset = read_dataset(tmp_path / "download.txt")
    assert (dataset.name, dataset.texts) == (name, pairs)
    assert list(read_dataset(tmp_path / "download.txt", raw=True).pairs) == pairs


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("name", ["ML2008", "GS2011", "GS2012", "KS2014"])
def test_a_set_saved_from_a_spreadsheet(tmp_path, name, separator):
    text, pairs = SAMPLES[name]
    (tmp_path / "set.csv").write_text(text.replace(" ", separator))
    assert read_dataset(tmp_path / "set.csv").texts == pairs


@pytest.mark.parametrize(
    ("name", "types"),
    [
        ("ML2008", ["n", "n.r s"]),
        ("GS2011", ["n", "n.r s n.l", "n"]),
        ("GS2012", ["n n.l", "n", "n.r s n.l", "n n.l", "n"]),
    ],
)
def test_phrases_get_the_papers_types(tmp_path, name, types):
    (tmp_path / "set").write_text(SAMPLES[name][0])
    assert [
        str(word.type) for word in pregroup.parse(read_dataset(tmp_path / "set").pairs[0][0]).words
    ] == types


def test_relative_clauses_are_nouns_with_the_gap_in_its_place(tmp_path):
    (tmp_path / "set").write_text(SAMPLES["RELPRON"][0])
    dataset = read_dataset(tmp_path / "set")
    assert dataset.ratings.tolist() == [1, 0, 0, 1]
    pronouns = [pregroup.parse(clause, goal=dataset.goal).words[1] for _, clause in dataset.pairs[:2]]
    assert [str(word.type) for word in pronouns] == ["n.r n s.l n", "n.r n n.l.l s.l"]


@pytest.mark.parametrize("name", ["GS2011", "KS2014", "RELPRON"])
def test_a_row_cut_short_is_named(tmp_path, name):
    text = SAMPLES[name][0]
    (tmp_path / "set").write_text(text + text.splitlines()[-1][:15])
    with pytest.raises(PregroupError, match="line 3"):
        read_dataset(tmp_path / "set")


@pytest.mark.parametrize(
    ("file", "name", "pairs", "rows"),
    [
        ("ML2008data.txt", "ML2008", 120, 3600),
        ("GS2011data.txt", "GS2011", 199, 2500),
        ("GS2012data.txt", "GS2012", 194, 9700),
        ("KS2014ratings.txt", "KS2014", 108, 2603),
        ("relpron.dev", "RELPRON", 65 * 518, 65 * 518),
    ],
)
def test_the_published_files(data, file, name, pairs, rows):
    dataset = read_dataset(data / "judgements" / file)
    assert (dataset.name, len(dataset.pairs), len(dataset.ratings)) == (name, pairs, rows)


def test_the_raters_of_gs2011(data):
    dataset = read_dataset(data / "judgements" / "GS2011data.txt")
    means = [dataset.ratings[dataset.bands == band].mean() for band in ("high", "low")]
    assert means == pytest.approx([4.80, 2.50], abs=0.005)
    assert statistics.pairwise_agreement(dataset) == pytest.approx(0.62, abs=0.03)  # the paper's figure
