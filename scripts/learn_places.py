"""Make the table of the nouns that a named place can be called by, as Madrid is "the city".

    python scripts/learn_places.py /usr/share/wordnet

A place has each listed noun that WordNet 3.0 puts above it.
"""

from __future__ import annotations

import gzip
import sys
from collections import defaultdict
from pathlib import Path

from pregroup.analysis.coreference import kinds
from pregroup.learning.wordnet import Database

_NOUNS = {
    "municipality.n.01": "city town",
    "village.n.02": "village town",
    "capital.n.03": "capital",
    "port.n.01": "port",
    "country.n.02": "country nation",
    "state.n.04": "country nation",
    "state.n.01": "state province",
    "county.n.01": "county",
    "geographical_area.n.01": "region",
    "island.n.01": "island",
    "peninsula.n.01": "peninsula",
    "continent.n.01": "continent",
    "desert.n.01": "desert",
    "mountain.n.01": "mountain",
    "mountain_peak.n.01": "mountain peak",
    "volcano.n.02": "volcano",
    "river.n.01": "river",
    "lake.n.01": "lake",
    "sea.n.01": "sea",
    "ocean.n.01": "ocean",
    "planet.n.01": "planet",
}


def main() -> None:
    names: dict[str, set[str]] = defaultdict(set)
    for name, senses in Database(Path(sys.argv[1])).senses("n").items():
        for sense in (sense for sense in senses if sense.instance_hypernyms()):
            above = {each.name() for path in sense.hypernym_paths() for each in path}
            # WordNet counts every town as an area.
            above -= {"geographical_area.n.01"} if "municipality.n.01" in above else set()
            for noun in (noun for each in above for noun in _NOUNS.get(each, "").split()):
                names[noun].add(name)
    lines = [kinds.HEADER, *(f"{noun}\t{' '.join(sorted(names[noun]))}" for noun in sorted(names))]
    Path(kinds.__file__).with_name(kinds.PLACES).write_bytes(
        gzip.compress("\n".join(lines).encode(), mtime=0)
    )
    print({noun: len(found) for noun, found in names.items()})


if __name__ == "__main__":
    main()
