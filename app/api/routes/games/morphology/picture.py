"""A table as a PNG, drawn from the box's description just as a browser would draw it."""

from cmath import rect
from collections.abc import Sequence
from io import BytesIO
from math import radians

from PIL import Image, ImageDraw

from app.games.morphology.pieces import BOX, PIECES, Line, Placed, Points, Shape

PIXELS = 800

# Pillow's polygons have jagged edges, so the table is drawn large and then shrunk.
_OVERSAMPLING = 3
_SCALE = PIXELS * _OVERSAMPLING / BOX.size
_DEGREES_A_STEP = 6


def png(pieces: Sequence[Placed]) -> bytes:
    image = Image.new("RGB", (PIXELS * _OVERSAMPLING,) * 2, BOX.background)
    canvas = ImageDraw.Draw(image)
    for piece in pieces:
        look = PIECES[piece.id]
        if look.line and piece.points:
            _draw_line(canvas, look.line, piece.points)
        for shape in look.shapes:
            _draw_shape(canvas, shape, piece)
    file = BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()


def _draw_line(canvas: ImageDraw.ImageDraw, line: Line, points: Points) -> None:
    course = [(x * _SCALE, y * _SCALE) for x, y in points]
    width = line.stroke_width * _SCALE
    canvas.line(course, line.stroke, round(width))
    for corner in course:
        canvas.circle(corner, width / 2, line.stroke)


def _draw_shape(canvas: ImageDraw.ImageDraw, shape: Shape, piece: Placed) -> None:
    middle, turn = complex(piece.x or 0, piece.y or 0), rect(1, radians(piece.rotation))

    def fill(outline: list[complex], colour: str) -> None:
        if colour != "none":
            points = ((middle + point * turn) * _SCALE for point in outline)
            canvas.polygon([(point.real, point.imag) for point in points], colour)

    fill(_outline(shape, 0), shape.fill)
    # A stroke is the band between two outlines: out round the one, and back round the other.
    half = shape.stroke_width / 2
    fill(_outline(shape, half) + _outline(shape, -half)[::-1], shape.stroke)


def _outline(shape: Shape, margin: float) -> list[complex]:
    """A closed path, clockwise, that keeps this far outside the shape's edge."""
    left, right = shape.x + shape.rx, shape.x + shape.width - shape.rx
    top, bottom = shape.y + shape.rx, shape.y + shape.height - shape.rx
    corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
    path = [
        complex(*corner) + rect(shape.rx + margin, radians(90 * quarter + degrees))
        for quarter, corner in enumerate(corners)
        for degrees in range(0, 91, _DEGREES_A_STEP)
    ]
    return [*path, path[0]]
