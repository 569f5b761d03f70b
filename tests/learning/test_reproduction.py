import csv
import runpy
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from lexicon import Lexicon

SCRIPT = Path(__file__).parents[2] / "examples" / "reproduce_2011.py"


def test_the_reproduction_scores_the_papers_formula(treebank, clauses, tmp_path, capsys):
    random = np.random.default_rng(0)
    items = sorted({(verb, subject, object) for _, subject, verb, object in clauses if verb != "help"})[::6]
    ratings = random.integers(1, 8, (2, len(items)))
    rows = [
        (f"participant{rater} {verb} {subject}", object, f"help {rating} {'HIGH' if rating > 4 else 'LOW'}\n")
        for rater in range(2)
        for (verb, subject, object), rating in zip(items, ratings[rater], strict=True)
    ]
    (folder := tmp_path / "judgements").mkdir()
    header = "participant verb {} landmark input hilo\n"
    (folder / "GS2011data.txt").write_text(header.format("subject object") + "".join(map(" ".join, rows)))
    (folder / "ML2008data.txt").write_text(header.format("noun") + "".join(f"{a} {b}" for a, _, b in rows))

    runpy.run_path(SCRIPT)["reproduce"](
        tmp_path, treebank, tmp_path / "out", jobs=1, cache=tmp_path / "cache"
    )

    vector = Lexicon.load(tmp_path / "out" / "lexicon").vector

    def sentence(verb, subject, object):
        matrix = sum(np.outer(vector(s), vector(o)) for _, s, seen, o in clauses if seen == verb)
        meaning = (matrix * np.outer(vector(subject), vector(object))).ravel().astype(float)
        return meaning / np.linalg.norm(meaning)

    cosines = [sentence(verb, *nouns) @ sentence("help", *nouns) for verb, *nouns in items]
    expected = spearmanr(cosines * 2, ratings.ravel()).statistic
    records = csv.DictReader((tmp_path / "out" / "table-5.csv").read_text(encoding="utf-8-sig").splitlines())
    record = next(record for record in records if record["model"] == "relational")
    assert abs(float(record["rho_rows"]) - expected) < 1e-3
    assert "Table 3" in capsys.readouterr().out
