"""Words as mixtures: hyponymy lifts from words to sentences, and context makes an ambiguous word purer.

python examples/density_matrices.py
"""

import pregroup
from pregroup.semantics import Doubled, TruthModel, graded_entailment, purity


def main() -> None:
    model = Doubled(pregroup.Model.random(n=8, s=8), {"pet": {"dog": 3, "cat": 1}, "animal": ["pet", "cow"]})
    dogs, cows, pets, animals = pregroup.embed(
        ["Dogs sleep.", "Cows sleep.", "Pets sleep.", "Animals sleep."], model
    )
    for title, a, b in [
        ("dogs -> pets", dogs, pets),
        ("pets -> animals", pets, animals),
        ("pets -> dogs", pets, dogs),
        ("cows -> pets", cows, pets),
    ]:
        print(f"{graded_entailment(a, b, normalise=False):.2f}  {title} sleep")

    world = TruthModel(["shore", "lender"], props={"muddy": ["shore"]})
    ambiguous = Doubled(world, {"bank": ["shore", "lender"]})
    for phrase in ("the bank", "the muddy bank"):
        print(f"{purity(pregroup.embed(phrase, ambiguous)):.2f}  purity of {phrase}")


if __name__ == "__main__":
    main()
