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
from pregroup.drawing.fonts import BUNDLED, FACES, fallbacks, family_of
from pregroup.drawing.scene import Label, Scene
from pregroup.drawing.shapes import MARGIN, STROKE, Shape, colour, shapes_of
from pregroup.drawing.style import Style
from pregroup.errors import PregroupError


def scene_image(scene: Scene, format: str, dpi: float, style: Style) -> bytes:
    """The bytes of a "png" or "pdf" file. They depend on nothing but the scene and the fonts."""
    inch, family = style.scale / 72, family_of(style)
    inches = (scene.width + 2 * MARGIN) * inch, (scene.height + 2 * MARGIN) * inch
    if format == "png" and inches[0] * inches[1] * dpi**2 > limits.FIGURE_PIXELS:
        raise PregroupError(
            f"this PNG would have more than {limits.FIGURE_PIXELS:,} pixels: lower --dpi, or draw SVG or PDF"
        )
    others, missing = fallbacks("".join(item.text for item in scene.items if isinstance(item, Label)), family)
    if missing:
        logging.getLogger(__name__).warning(
            f"no installed font has {missing[:20]}: install one, such as Noto, or draw SVG"
        )
    # Publishers prefer TrueType to Type 3, but the other fonts may be of a kind that cannot be embedded so.
    embedding = {"pdf.fonttype": 3 if others or style.font not in BUNDLED else 42}
    with matplotlib.style.context(["default", embedding]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(inches)
        in_points = (
            matplotlib.transforms.Affine2D().translate(MARGIN, -scene.height - MARGIN).scale(inch, -inch)
            + figure.dpi_scale_trans
        )
        for order, item in enumerate(scene.items):
            if isinstance(item, Label):
                artists = [_text(item, [family, *others], style.scale)]
            else:
                artists = [_patch(shape, style.scale) for shape in shapes_of(item)]
            for artist in artists:
                artist.set(transform=in_points, zorder=order)
                figure.add_artist(artist)
        stream = io.BytesIO()
        metadata = {"CreationDate": None} if format == "pdf" else {}
        figure.savefig(stream, format=format, dpi=dpi, metadata=metadata)
    return stream.getvalue()


def _text(label: Label, families: list[str], scale: float) -> Any:
    size, italic, baseline = FACES[label.face]
    font = FontProperties(family=families, style="italic" if italic else "normal", size=size * scale)
    x, y = label.x + label.width / 2, label.y + baseline
    return Text(
        x, y, label.text, color=colour(label.tone), ha="center", fontproperties=font, parse_math=False
    )


def _patch(shape: Shape, scale: float) -> Any:
    points, codes = [shape.start], [Path.MOVETO]
    for segment in shape.segments:
        points += segment
        codes += [Path.LINETO if len(segment) == 1 else Path.CURVE4] * len(segment)
    if shape.fill:
        points.append(shape.start)
        codes.append(Path.CLOSEPOLY)
    return PathPatch(
        Path(points, codes),
        facecolor=colour(shape.fill),
        edgecolor=colour(shape.stroke),
        linewidth=STROKE * scale,
        joinstyle="round",
        snap=False,
    )
