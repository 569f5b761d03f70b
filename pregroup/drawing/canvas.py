"""Scenes as PNG and PDF, painted by matplotlib without pyplot or the user's style."""

from __future__ import annotations

import io
import logging
import warnings
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from pregroup import limits
from pregroup.drawing.fonts import FAMILY, STYLES, fallbacks
from pregroup.drawing.scene import Label, Scene
from pregroup.drawing.shapes import COLOURS, MARGIN, STROKE, Shape, shapes_of
from pregroup.errors import PregroupError


def scene_image(scene: Scene, format: str, dpi: float) -> bytes:
    """The bytes of a "png" or "pdf" file. They depend on nothing but the scene and the fonts."""
    inches = (scene.width + 2 * MARGIN) / 72, (scene.height + 2 * MARGIN) / 72
    if format == "png" and inches[0] * inches[1] * dpi**2 > limits.FIGURE_PIXELS:
        raise PregroupError(
            f"this PNG would have more than {limits.FIGURE_PIXELS:,} pixels: lower --dpi, or draw SVG or PDF"
        )
    others, missing = fallbacks("".join(item.text for item in scene.items if isinstance(item, Label)))
    if missing:
        logging.getLogger(__name__).warning(
            f"no installed font has {missing[:20]}: install one, such as Noto, or draw SVG"
        )
    # Publishers prefer TrueType to Type 3, but the other fonts may be of a kind that cannot be embedded so.
    embedding = {"pdf.fonttype": 3 if others else 42}
    with matplotlib.style.context(["default", embedding]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(inches)
        in_points = (
            matplotlib.transforms.Affine2D().translate(MARGIN, -scene.height - MARGIN).scale(1 / 72, -1 / 72)
            + figure.dpi_scale_trans
        )
        for order, item in enumerate(scene.items):
            for artist in [_text(item, others)] if isinstance(item, Label) else map(_patch, shapes_of(item)):
                artist.set(transform=in_points, zorder=order)
                figure.add_artist(artist)
        stream = io.BytesIO()
        metadata = {"CreationDate": None} if format == "pdf" else {}
        figure.savefig(stream, format=format, dpi=dpi, metadata=metadata)
    return stream.getvalue()


def _text(label: Label, others: list[str]) -> Any:
    size, italic, baseline = STYLES[label.face]
    font = FontProperties(family=[FAMILY, *others], style="italic" if italic else "normal", size=size)
    x, y = label.x + label.width / 2, label.y + baseline
    return Text(
        x, y, label.text, color=COLOURS[label.tone], ha="center", fontproperties=font, parse_math=False
    )


def _patch(shape: Shape) -> Any:
    points, codes = [shape.start], [Path.MOVETO]
    for segment in shape.segments:
        points += segment
        codes += [Path.LINETO if len(segment) == 1 else Path.CURVE4] * len(segment)
    if shape.fill:
        points.append(shape.start)
        codes.append(Path.CLOSEPOLY)
    return PathPatch(
        Path(points, codes),
        facecolor=COLOURS.get(shape.fill, "none"),
        edgecolor=COLOURS.get(shape.stroke, "none"),
        linewidth=STROKE,
        joinstyle="round",
        snap=False,
    )
