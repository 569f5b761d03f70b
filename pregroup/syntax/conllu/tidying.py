"""Untidy lines, and those of CoNLL-U Plus, in which a first comment names the columns, as plain CoNLL-U."""

from __future__ import annotations

from pregroup.io.textfiles import plus_columns

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")


class Tidier:
    """`names` are the columns that the file has named so far, if any."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def __call__(self, text: str) -> tuple[str, dict[int, str]]:
        """As many lines as were given, and what is wrong with any that do not fit the names."""
        lines: list[str] = []
        faults, id = {}, 0
        for line in text[:-1].split("\n"):
            # Files that were joined have a byte-order mark in the middle.
            line = line.lstrip("\ufeff ").rstrip()
            if not (lines and lines[-1]) and (named := plus_columns(line)):
                self.names, line = named, ""
            if not line:
                id = 0
            elif line[0] != "#":
                cells, id = [cell.strip() for cell in line.split("\t")], id + 1
                if self.names:
                    if fault := self._fault(len(cells)):
                        faults[len(lines)] = fault
                    own = {"ID": str(id)} | dict(zip(self.names, cells, strict=False))
                    cells = [own.get(name, "_") for name in COLUMNS]
                line = "\t".join(cells)
            lines.append(line)
        return "\n".join(lines) + "\n", faults

    def _fault(self, cells: int) -> str:
        if missing := [name for name in ("FORM", "HEAD", "DEPREL") if name not in self.names]:
            return f"global.columns has no {missing[0]}, which a tree needs"
        columns = len(self.names)
        return "" if cells == columns else f"global.columns names {columns} columns, and this has {cells}"
