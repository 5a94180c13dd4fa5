"""The picture of a podium. The names belong in the message's text."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL.Image import Image

from bot.pictures.marks import INK, SHADE, WHITE, Box, Colour, Number, jpeg, put_part, put_plate
from bot.pictures.parts import HEIGHT, WIDTH, load

PLINTH_WIDTH = 200
# Each plinth's distance from the middle, best first, by how many plinths there are.
OFFSETS = {1: (0,), 2: (-103, 103), 3: (0, -206, 206)}


class Winner(NamedTuple):
    """`number` is 1, 2 or 3, and is shared in a tie. `amount` is formatted, and may be empty."""

    number: int
    amount: str = ""


class Plinth(NamedTuple):
    height: int
    metal: Colour
    edge: Colour
    shadow: Colour


PLINTHS = {
    1: Plinth(270, (247, 201, 72), (255, 232, 158), (205, 152, 36)),
    2: Plinth(216, (200, 208, 221), (240, 244, 250), (150, 161, 180)),
    3: Plinth(172, (219, 146, 88), (245, 194, 150), (172, 102, 50)),
}


def _put_plinth(picture: Image, winner: Winner, x: int) -> None:
    plinth = PLINTHS[winner.number]
    top = HEIGHT - plinth.height
    put_part(picture, f"cup-{winner.number}", x, top - 64)
    left = x - PLINTH_WIDTH // 2
    picture.paste(plinth.metal, (left + 4, top + 8, left + PLINTH_WIDTH - 4, HEIGHT))
    picture.paste(plinth.shadow, (left + 4, top + 8, left + PLINTH_WIDTH - 4, top + 22))
    put_plate(picture, Box(left, top, PLINTH_WIDTH, 16), plinth.edge, 6)
    Number(str(winner.number), 60, PLINTH_WIDTH).put(picture, x, top + 64, INK)
    if winner.amount:
        plate = Box.around(x, top + 132, PLINTH_WIDTH - 18, 50)
        put_plate(picture, plate, SHADE, 12)
        Number(winner.amount, 26, plate.width - 12).put(picture, x, plate.y, WHITE)


def podium_picture(winners: Sequence[Winner]) -> bytes:
    """A JPEG of one to three places, given best first."""
    if len(winners) not in OFFSETS or any(winner.number not in PLINTHS for winner in winners):
        raise ValueError(f"A podium has one to three places, numbered 1 to 3, not {list(winners)}.")
    picture = load("stage")
    for winner, offset in zip(winners, OFFSETS[len(winners)], strict=True):
        _put_plinth(picture, winner, WIDTH // 2 + offset)
    return jpeg(picture, quality=86)
