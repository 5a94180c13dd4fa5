"""The picture of a solo hand: the dealer above, and one to four hands below."""

from functools import lru_cache
from typing import NamedTuple

from PIL.Image import Image

from bot.pictures.fan import put_fan
from bot.pictures.halves import HALF_HEIGHT, JPEG_STEPS, encoded, joined
from bot.pictures.marks import (
    GOLD,
    INK,
    RED,
    SHADE,
    WHITE,
    Box,
    Colour,
    Number,
    jpeg,
    put_badge,
    put_part,
    put_plate,
    put_sign,
)
from bot.pictures.parts import BACK, HEIGHT, WIDTH, Sign, sheet
from bot.pictures.scene import HandResult, Scene, ShownHand

PANEL = (9, 66, 45)
ACTIVE_PANEL = (24, 128, 86)

DEALER = Box(118, 14, 404, 182)
SHORT_DEALER = Box(118, 10, 404, 106)
ONLY_HAND = Box(118, 250, 404, 182)
RESULT = Box(20, 191, WIDTH - 40, 60)
# From the last card to the middle of the chips.
BESIDE = 62
# Where split hands lie, by how many there are.
PANELS = {
    2: (Box(6, 204, 311, 238), Box(323, 204, 311, 238)),
    3: (Box(6, 122, 311, 158), Box(323, 122, 311, 158), Box(165, 285, 311, 158)),
    4: (Box(6, 122, 311, 158), Box(323, 122, 311, 158), Box(6, 285, 311, 158), Box(323, 285, 311, 158)),
}


class Style(NamedTuple):
    sign: Sign
    plate: Colour
    ink: Colour


STYLES = {
    HandResult.WIN: Style(Sign.UP, GOLD, INK),
    HandResult.BLACKJACK: Style(Sign.STAR, GOLD, INK),
    HandResult.PUSH: Style(Sign.EQUAL, (214, 222, 232), INK),
    HandResult.LOSS: Style(Sign.DOWN, RED, WHITE),
    HandResult.BUST: Style(Sign.CROSS, RED, WHITE),
    HandResult.SURRENDER: Style(Sign.FLAG, (70, 80, 100), WHITE),
}


def _total_text(hand: ShownHand) -> str:
    """A soft hand shows both totals, as a dealer calls them."""
    if hand.soft:
        return f"{hand.total - 10}/{hand.total}"
    return str(hand.total)


def _put_total(picture: Image, hand: ShownHand, room: Box) -> None:
    """Against the right of its room. A bust is a burst, and the hand to play is dark on light."""
    number = Number(_total_text(hand), room.height // 2, room.width - 12)
    width = room.height
    if hand.soft:
        width = number.width + 16
    box = Box(room.right - width, room.top, width, room.height)
    if hand.total > 21:
        put_sign(picture, Sign.BURST, box.x, box.y, box.height * 4 // 3, WHITE)
        put_sign(picture, Sign.BURST, box.x, box.y, box.height * 4 // 3 - 8, RED)
        number.put(picture, box.x, box.y, WHITE)
        return
    put_badge(picture, box, WHITE if hand.active else SHADE, GOLD)
    number.put(picture, box.x, box.y, INK if hand.active else WHITE)


def _put_label(picture: Image, text: str, style: Style, room: Box) -> None:
    """A sign and an amount on a plate, in the middle of their room."""
    side = room.height * 11 // 20
    padding = room.height // 3
    number = Number(text, room.height // 2, room.width - side - 2 * padding - 6)
    width = side + 6 + number.width + 2 * padding if text else 2 * room.height
    box = Box.around(room.x, room.y, width, room.height)
    put_badge(picture, box, style.plate, WHITE)
    put_sign(picture, style.sign, box.left + padding + side // 2 if text else box.x, box.y, side, style.ink)
    number.put(picture, box.right - padding - number.width // 2, box.y, style.ink)


def _put_amount(picture: Image, text: str, fan: Box, y: int) -> None:
    """On a plate to the right of the cards, or over their foot if the picture's edge is too near."""
    number = Number(text, 23, 260)
    width = max(64, number.width + 26)
    left = max(fan.right + 8, fan.right + BESIDE - width // 2)
    box = Box(min(left, WIDTH - 6 - width), y - 21, width, 42)
    put_badge(picture, box, SHADE, GOLD)
    number.put(picture, box.x, box.y, WHITE)


def _put_row(picture: Image, hand: ShownHand, box: Box) -> Box:
    """Cards, with their total on the left. Returns where the cards lie."""
    fan = put_fan(picture, hand.cards, box)
    _put_total(picture, hand, Box(fan.left - 114, box.y - 36, 102, 72))
    return fan


def _dealers_hand(scene: Scene) -> ShownHand:
    cards = scene.dealer
    if scene.face_down:
        cards += bytes([BACK])
    return ShownHand(cards, scene.dealer_total)


def _put_dealer(picture: Image, hand: ShownHand, insurance: str, box: Box) -> None:
    fan = _put_row(picture, hand, box)
    if insurance:
        x = fan.right + BESIDE
        put_sign(picture, Sign.SHIELD, x, box.y - 18, 64, WHITE)
        put_sign(picture, Sign.SHIELD, x, box.y - 18, 54, (47, 98, 196))
        put_sign(picture, Sign.STAR, x, box.y - 20, 28, WHITE)
        _put_amount(picture, insurance, fan, box.y + 36)


def _put_only_hand(picture: Image, hand: ShownHand, box: Box) -> None:
    fan = _put_row(picture, hand, box)
    if hand.stake:
        put_part(picture, "chips", fan.right + BESIDE, box.y - 22)
        _put_amount(picture, hand.stake, fan, box.y + 46)


def _put_split_hand(picture: Image, hand: ShownHand, panel: Box) -> None:
    """Cards over a line with the total and the stake. The result takes the stake's place."""
    if hand.active:
        put_plate(picture, panel, GOLD, 16)
        put_plate(picture, panel.inset(4), ACTIVE_PANEL, 12)
    else:
        put_plate(picture, panel, PANEL, 16)
    put_fan(picture, hand.cards, Box(panel.left + 9, panel.top + 7, panel.width - 18, panel.height - 52))
    y = panel.bottom - 27
    total_width = 88 if hand.soft else 46
    total = Box(panel.left + 10, y - 24, total_width, 46)
    _put_total(picture, hand, total)
    room = Box(total.right + 8, y - 20, panel.right - total.right - 16, 42)
    if hand.result is not HandResult.NONE:
        _put_label(picture, hand.net, STYLES[hand.result], room)
        return
    if hand.stake:
        number = Number(hand.stake, 22, room.width - 44)
        put_part(picture, "chip", room.left + 18, room.y)
        number.put(picture, room.left + 40 + number.width // 2, room.y, WHITE)


@lru_cache(maxsize=128)  # every up card, in about 1 MB
def _dealers_half(hand: ShownHand, insurance: str) -> bytes:
    half = sheet("felt").crop((0, 0, WIDTH, HALF_HEIGHT))
    _put_dealer(half, hand, insurance, DEALER)
    return encoded(half)


def _players_half(hand: ShownHand) -> bytes:
    half = sheet("felt").crop((0, HALF_HEIGHT, WIDTH, HEIGHT))
    _put_only_hand(half, hand, ONLY_HAND._replace(top=ONLY_HAND.top - HALF_HEIGHT))
    return encoded(half)


def hand_picture(scene: Scene) -> bytes:
    """A JPEG of `WIDTH` by `HEIGHT`."""
    count = len(scene.hands)
    dealer = _dealers_hand(scene)
    if count == 1:
        [hand] = scene.hands
        if hand.result is HandResult.NONE:  # no label lies across the middle
            return joined(_dealers_half(dealer, scene.insurance), _players_half(hand))
        picture = sheet("felt").copy()
        _put_dealer(picture, dealer, scene.insurance, DEALER)
        _put_only_hand(picture, hand, ONLY_HAND)
        _put_label(picture, hand.net, STYLES[hand.result], RESULT)
    else:
        picture = sheet("plain-felt").copy()
        _put_dealer(picture, dealer, scene.insurance, DEALER if count == 2 else SHORT_DEALER)
        for hand, panel in zip(scene.hands, PANELS[count], strict=True):
            _put_split_hand(picture, hand, panel)
    return jpeg(picture, qtables=JPEG_STEPS)
