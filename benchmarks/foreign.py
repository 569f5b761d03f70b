"""How often text is taken for other than English, and what asking costs.

    python benchmarks/foreign.py [PARSER]        # reads $PREGROUP_DATA

The rules were chosen on the English Web Treebank's training set, BLiMP, the STS benchmark's training set,
some of Wikipedia and the odd-numbered sentences of the PUD treebanks. This reads the even ones, and the
English development sets.
"""

import logging
import os
import sys
import time
from pathlib import Path

import pregroup
from pregroup.io.textfiles import tidy
from pregroup.syntax.pipeline import own_parser

if __name__ == "__main__":
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    parser, folder = own_parser(*sys.argv[1:]), Path(os.environ["PREGROUP_DATA"], "treebanks")
    print("| Treebank | Sentences | Taken for foreign | Share of the network's time |\n|---|---|---|---|")
    for path in [*sorted(folder.glob("en_*-dev.*")), *sorted(folder.glob("*_pud-*"))]:
        trees = list(pregroup.read_conllu(path))
        sentences = [
            parser.tokeniser(tidy(tree.text)) for tree in (trees[1::2] if "pud" in path.name else trees)
        ]
        start = time.process_time()
        for words in sentences:
            parser.line(words)
        middle = time.process_time()
        foreign = sum(map(parser._detector.objects, sentences))
        share = (time.process_time() - middle) / (middle - start)
        print(f"| {path.name.split('-')[0]} | {len(sentences):,} | {foreign} | {share:.1%} |", flush=True)
