from random import Random

import pytest
from PIL import Image

from bot.pictures.halves import BLOCK_HEIGHT, HALF_HEIGHT, JPEG_STEPS, encoded, joined
from bot.pictures.marks import jpeg
from bot.pictures.parts import HEIGHT, WIDTH, sheet


def noise():
    return Image.frombytes("RGB", (WIDTH, HEIGHT), Random(0).randbytes(3 * WIDTH * HEIGHT))


@pytest.mark.parametrize("make", [noise, lambda: sheet("felt")])
def test_joined_halves_are_the_file_that_pillow_makes_of_the_whole(make):
    whole = make()
    upper = encoded(whole.crop((0, 0, WIDTH, HALF_HEIGHT)))
    lower = encoded(whole.crop((0, HALF_HEIGHT, WIDTH, HEIGHT)))
    assert joined(upper, lower) == jpeg(whole, qtables=JPEG_STEPS, restart_marker_rows=HALF_HEIGHT // BLOCK_HEIGHT)
