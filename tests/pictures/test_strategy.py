from io import BytesIO

from PIL import Image, ImageColor

from bot.pictures import strategy
from bot.pictures.strategy import legend, pair_rows, strategy_picture, total_rows

HIT, STAND, SPLIT, MIXED = ["H"] * 10, ["S"] * 10, ["P"] * 10, ["Rh", "Dh", *"SSSSHHHH"]
HARD = {10: HIT, 11: HIT, 12: MIXED, 13: MIXED, 14: STAND, 15: STAND}
SOFT = {17: HIT, 18: STAND}


def test_only_the_runs_at_the_ends_are_merged():
    assert total_rows(HARD) == [("10–11", HIT), ("12", MIXED), ("13", MIXED), ("14+", STAND)]
    assert total_rows(SOFT) == [("17", HIT), ("18", STAND)]


def test_aces_are_the_last_pair():
    assert pair_rows({1: SPLIT, 2: HIT, 10: STAND}) == [("2,2", HIT), ("10,10", STAND), ("A,A", SPLIT)]


def test_pairs_are_left_out_unless_one_is_split():
    without = strategy_picture("Title", "", HARD, SOFT, {})
    assert strategy_picture("Title", "", HARD, SOFT, {8: HIT}) == without
    assert strategy_picture("Title", "", HARD, SOFT, {8: SPLIT}) != without


def test_the_legend_spells_out_fallbacks():
    assert list(legend({"Ds", "H"}).items()) == [("H", "Hit"), ("Ds", "Double, else stand")]


def test_the_ace_is_the_last_column():
    image = Image.open(BytesIO(strategy_picture("Title", "", {12: MIXED}, {}, {}))).convert("RGB")
    left, y = strategy.MARGIN + strategy.LABEL_WIDTH + 3, strategy.TOP + strategy.ROW + 18
    drawn = [image.getpixel((left + column * strategy.CELL_WIDTH, y)) for column in range(10)]
    assert drawn == [ImageColor.getrgb(strategy.COLOURS[move][0]) for move in "DSSSSHHHHR"]


def test_a_long_title_stays_inside_the_margin_and_dollars_are_plain():
    image = Image.open(BytesIO(strategy_picture(r"$\frac$ " * 20, " ", HARD, SOFT, {})))
    edge = image.width - strategy.MARGIN + 1
    assert len(image.crop((edge, 0, image.width, 70)).getcolors()) == 1
    assert len(image.crop((edge - 60, 0, edge, 70)).getcolors(10_000)) > 1
