from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.pictures.balance import DOWN, UP, balance_chart, levels, short, time_labels

NEW_YEAR = 1_767_225_600
DAY = 86_400


@pytest.mark.parametrize(
    ("amounts", "colour"),
    [
        ([0, 0], UP),
        ([100_000] * 9, UP),
        ([100_000, 0], DOWN),
        ([0, 10**40], UP),
        ([10**18, 10**18 - 1], DOWN),
        ([step * 7919 % 1000 for step in range(500)], UP),
    ],
)
@pytest.mark.parametrize("gap", [0, DAY])
def test_awkward_balances_draw_a_line(amounts, colour, gap):
    points = [(NEW_YEAR + step * gap, amount) for step, amount in enumerate(amounts)]
    image = Image.open(BytesIO(balance_chart(points)))
    assert image.size == (900, 450)
    plot = image.convert("RGB").crop((0, 120, 900, 400))
    counts = {rgb: count for count, rgb in plot.getcolors(900 * 450)}
    assert counts[ImageColor.getrgb(colour)] > 1000


def test_the_way_between_the_same_ends_shows():
    assert balance_chart(list(enumerate([0, 300, 900]))) != balance_chart(list(enumerate([0, 600, 900])))


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        (50, "0.5"),
        (120_000, "1.2k"),
        (-(3 * 10**8), "−3M"),
        (99_999_999, "1M"),
        (10**14, "1T"),
        (10**20, "1e18"),
    ],
)
def test_short_amounts(amount, text):
    assert short(amount) == text


def test_levels_are_round_and_enclose_the_data():
    assert list(levels(750, 2125)) == [500, 1000, 1500, 2000, 2500]
    assert levels(0, 0)[0] == 0


def test_times_are_labelled_where_they_change():
    assert time_labels([NEW_YEAR, NEW_YEAR + 5, NEW_YEAR + 60]) == {0: "1 Jan 00:00", 2: "00:01"}
    assert time_labels([NEW_YEAR, NEW_YEAR + 60, NEW_YEAR + DAY]) == {0: "1 Jan", 2: "2 Jan"}
    assert time_labels([NEW_YEAR - 1, NEW_YEAR]) == {0: "31 Dec ’25", 1: "1 Jan ’26"}
