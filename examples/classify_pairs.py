"""Train on pairs with classes, such as entailment, and set the result beside models with no grammar.

    python examples/classify_pairs.py        # needs the `train` extra

With `lexical` the last layer reads the words beside the sentence vectors. For SICK's labels, run:

    pregroup train SICK_train.txt --columns sentence_A,sentence_B,entailment_label \\
        --lexicon starter --lexical --holdout 0.1 --test SICK_trial.txt --out sick
"""

from pregroup.training import baselines, train


def pairs(animals: list[str]) -> list[tuple[str, str, str]]:
    examples = []
    for animal in animals:
        examples += [
            (f"A small {animal} is running.", f"A {animal} is running.", "entailment"),
            (f"A {animal} is running.", f"A small {animal} is running.", "neutral"),
            (f"A {animal} is running.", f"A {animal} is not running.", "contradiction"),
        ]
    return examples


def main() -> None:
    training, test = pairs(["dog", "cat", "horse", "bird"]), pairs(["rabbit", "goat"])
    model = train(training, lexicon="starter", lexical=True, epochs=2)
    print(*model.predict([("A small fox is running.", "A fox is running.")]))
    print(f"accuracy {model.score(test):.2f}", baselines(training, test))


if __name__ == "__main__":
    main()
