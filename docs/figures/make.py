"""Draw the figures of the README and the gallery: python docs/figures/make.py [FOLDER]"""

import sys
from pathlib import Path

import pregroup
from pregroup import Diagram
from pregroup.drawing import draw

HERE = Path(__file__).parent
LONG = (
    "The young engineer who repaired the old bridge said that the council should close the road before "
    "the winter floods damage it again."
)


def main(folder: Path) -> None:
    gift = pregroup.parse("Alice quickly gave Bob a red book.")
    draw(gift, folder / "reduction.svg")
    draw(gift, folder / "arcs.svg", arcs=True)
    draw(
        pregroup.parse("The book that Alice and Bob wrote did not sell."), folder / "wiring.svg", wiring=True
    )
    clitic = pregroup.parse("Gianni la vede.", grammar=HERE.parents[1] / "examples" / "italian_clitics.toml")
    draw(clitic, folder / "clitic.svg", wiring=True)
    draw(pregroup.parse("Alice likes red apples."), folder / "steps.svg", steps=True)
    draw(pregroup.compile(gift, pregroup.Model.random(n=16, s=16)), folder / "plan.svg")
    draw(pregroup.parse(LONG), folder / "long.svg")

    japanese, russian, crossing = map(pregroup.parse, pregroup.read_conllu(HERE / "trees.conllu"))
    draw([japanese, russian], folder / "languages.svg")
    draw(crossing, folder / "swap.svg", arcs=True)

    words = [("old", "n n.l"), ("men", "n"), ("and", "n.r n n.l"), ("women", "n")]
    draw(Diagram.from_words(words, goal="n").readings(), folder / "readings.svg")
    words = [("Alice", "n"), ("sleeps", "n.r s"), ("green", "n n.l"), ("ideas", "n")]
    draw(Diagram.from_words(words, partial=True), folder / "failure.svg", goal="s")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HERE)
