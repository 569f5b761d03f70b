"""A table with just the columns needed, beside any index: the sentences, with their answer last or first.

Its cells never choose among columns. They can only rule an order out, and one order must be left.
"""

import re
from collections.abc import Sequence

from pregroup.io.headings import CLASSED, INDEX, KNOWN, SCORED, Layout, Shape
from pregroup.io.sheets import Form, Row, Sheet, column_form, form_of, heading_of

_ANSWERS = {"score": (Form.NUMBER,), "label": (Form.NUMBER, Form.WORD)}
_TEXT = (Form.EMPTY, Form.WORD, Form.PHRASE, Form.SENTENCE)
_NO_NUMBER = re.compile(r"n/?a|nan|inf|none|null|#.*|\W*", re.IGNORECASE)


def by_position(sheet: Sheet, shapes: Sequence[Shape]) -> Layout | None:
    top, rows = sheet.grid(is_list=len(shapes[0]) == 1)
    below = rows if sheet.is_json else rows[1:]
    if not top.cells or any(isinstance(cell, list) for cell in rows[0].cells):
        return None
    forms = [column_form(below or rows, place) for place in range(len(top.cells))]
    if has_header := sheet.is_json or _is_header(top.cells, forms):
        layout = Layout(below, {}, top.cells, top.line)
    elif _may_have_header(rows, forms):
        return None
    else:
        layout = Layout(rows, {}, [""] * len(forms))
    for shape in shapes:
        if places := _only_order(shape, layout, forms):
            read = ", ".join(f"column {place + 1} as `{role}`" for role, place in places.items())
            sheet.tell(f"read {read}, with {'a' if has_header else 'no'} header; --columns overrides this")
            return layout._replace(places=places)
    return None


def _is_header(cells: list[str], forms: list[Form]) -> bool:
    """Whether a first row has a known heading, or cannot be data: it has a word where a number is due."""
    if {Form.NUMBER, Form.SENTENCE} & {*map(form_of, cells)} or len(cells) == 1:
        filled = [cell for cell in cells if cell]
        return filled == [*map(str, range(len(filled)))]  # as pandas numbers its columns
    is_known = any(name in KNOWN or INDEX.fullmatch(name) for name in map(heading_of, cells))
    over_numbers = [cell for cell, form in zip(cells, forms, strict=True) if form == Form.NUMBER]
    return is_known or not all(map(_NO_NUMBER.fullmatch, over_numbers))


def _may_have_header(rows: list[Row], forms: list[Form]) -> bool:
    """Whether the first row, or a known heading, is unlike the rest, as `review` is over sentences."""
    suspects = [rows[0], *(row for row in rows[:100] if heading_of("".join(row.cells)) in KNOWN)]
    theirs = ({*map(form_of, row.cells)} for row in suspects)
    return any(Form.NUMBER not in own and Form.EMPTY < max(own) < max(forms) for own in theirs)


def _only_order(shape: Shape, layout: Layout, forms: list[Form]) -> dict[str, int] | None:
    names = [*map(heading_of, layout.headings)]
    indices = [
        place for place, name in enumerate(names) if any(names) and (not name or INDEX.fullmatch(name))
    ]
    columns = [
        place
        for place, form in enumerate(forms)
        if form > Form.WORD or ((form or names[place]) and place not in indices)
    ]
    firsts = [row.cells[0] for row in layout.rows]
    counts_rows = len(firsts) > 2 and firsts in ([str(n + at) for at in range(len(firsts))] for n in (0, 1))

    def fits(role: str, place: int) -> bool:
        own = (*SCORED["score"], *CLASSED["label"]) if role in _ANSWERS else shape[role]
        if names[place] in KNOWN - {*own} or (counts_rows and place == 0 and role in shape):
            return False
        return names[place] in own or forms[place] in _ANSWERS.get(role, _TEXT)

    texts = [role for role in shape if role not in _ANSWERS]
    # Where no answer is wanted, a number is passed over.
    answer = list(shape)[len(texts) :] or ["score"][: len(columns) - len(texts)]
    orders = [roles for roles in {(*texts, *answer), (*answer, *texts)} if len(roles) == len(columns)]
    if len(orders := [roles for roles in orders if all(map(fits, roles, columns))]) != 1:
        return None
    places = dict(zip(orders[0], columns, strict=True))
    # Beside a number, a column of sentences and one of words are no pair.
    is_unlike = answer and len({forms[places[role]] > Form.WORD for role in texts}) > 1
    return None if is_unlike else {role: places[role] for role in shape}
