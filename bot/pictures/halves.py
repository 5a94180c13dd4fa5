"""A JPEG from two halves that were encoded apart, so that a half which many pictures share is encoded only once.

After a restart marker, JPEG's data does not depend on what came before (ITU-T T.81, annex E).
"""

from functools import cache

from PIL.Image import Image, new

from bot.pictures.marks import jpeg
from bot.pictures.parts import HEIGHT, WIDTH

# JPEG's steps for brightness and for colour. Its standard ones, made for photographs, would band the felt at this size
# of file. These are fine for each block's average, and grow evenly with the frequency.
JPEG_STEPS = [[8] + [12 + growth * (index // 8 + index % 8) for index in range(1, 64)] for growth in (7, 9)]
HALF_HEIGHT = HEIGHT // 2
BLOCK_HEIGHT = 16  # a half must be a whole number of these

_START_OF_SCAN = b"\xff\xda"
_SCAN_HEADER_BYTES = 14
_RESTART = b"\xff\xd0"
_END = b"\xff\xd9"


def _data_start(file: bytes) -> int:
    return file.index(_START_OF_SCAN) + _SCAN_HEADER_BYTES


@cache
def _header() -> bytes:
    file = jpeg(new("RGB", (WIDTH, HEIGHT)), qtables=JPEG_STEPS, restart_marker_rows=HALF_HEIGHT // BLOCK_HEIGHT)
    return file[: _data_start(file)]


def encoded(half: Image) -> bytes:
    file = jpeg(half, qtables=JPEG_STEPS)
    return file[_data_start(file) : -len(_END)]


def joined(upper: bytes, lower: bytes) -> bytes:
    return b"".join([_header(), upper, _RESTART, lower, _END])
