"""Score text for the fast English parser. Run again, it goes on from what is in WORK.

cd scripts && PREGROUP_DATA=FOLDER python -m english_parser.fast WORK [WORDNET]
"""

import logging
import os
import sys
from pathlib import Path

from english_parser.texts import texts
from english_parser.wordnet import WordNet
from pregroup.learning.parser import labelling
from pregroup.syntax.parser.description import ENGLISH
from pregroup.syntax.parser.parser import load_parser

WORDS = 16_000_000


def main(work: str, wordnet_folder: str = "/usr/share/wordnet") -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("pregroup").setLevel(logging.INFO)
    files = texts(Path(os.environ["PREGROUP_DATA"]), WordNet(Path(wordnet_folder)), Path(work))
    labelling.score(files, WORDS, load_parser(ENGLISH), Path(work))


if __name__ == "__main__":
    main(*sys.argv[1:])
