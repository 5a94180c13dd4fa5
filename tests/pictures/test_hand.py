import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.game.cards import is_soft, parse_cards, total
from bot.pictures.hand import hand_picture
from bot.pictures.scene import HandResult, Scene, ShownHand

ELEVEN = "AS AH AD AC 2S 2H 2D 2C 3S 3H 3D"
TWENTY_ONE = "AS " * 21


def hand(text, **others):
    cards = parse_cards(text)
    return ShownHand(cards, total(cards), is_soft(cards), **others)


def scene(*hands, dealer="6H", **others):
    cards = parse_cards(dealer)
    return Scene(cards, total(cards), hands, **others)


def on_a_phone(scene):
    """Small and grey, so that neither fine detail nor colour counts."""
    return Image.open(BytesIO(hand_picture(scene))).convert("L").resize((300, 210), Image.Resampling.BOX)


def difference(one, other):
    """How many of a phone's pixels plainly differ."""
    return sum(ImageChops.difference(on_a_phone(one), on_a_phone(other)).histogram()[60:])


@pytest.mark.parametrize("count", [1, 2, 3, 4])
@pytest.mark.parametrize("cards", ["", "KS 7D", ELEVEN, TWENTY_ONE, "AS " * 40])
def test_every_scene_is_a_jpeg_of_one_size(count, cards):
    shown = hand(cards, stake="9" * 30, result=HandResult.WIN, net="+" + "9" * 30)
    image = Image.open(BytesIO(hand_picture(scene(*[shown] * count, dealer=cards, insurance="5"))))
    assert (image.format, image.size) == ("JPEG", (640, 448))


def test_an_ordinary_hand_is_small():
    assert len(hand_picture(scene(hand("KS 7D", stake="50", active=True), face_down=True))) < 35_000


@pytest.mark.parametrize(("count", "cards"), [(1, ELEVEN), (1, TWENTY_ONE), (2, ELEVEN), (4, ELEVEN), (4, "2S " * 8)])
def test_no_card_of_a_long_hand_is_covered(count, cards):
    shown = hand(cards, stake="20,000,000", result=HandResult.WIN, net="+20,000,000")
    others = [shown] * (count - 1)
    for index in range(len(shown.cards)):
        changed = replace(shown, cards=shown.cards[:index] + parse_cards("7C") + shown.cards[index + 1 :])
        assert difference(scene(shown, *others), scene(changed, *others)) > 20, index


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize(
    "change",
    [{"active": True}, {"total": 18}, {"soft": True}, {"stake": "60"}, {"stake": ""}, {"result": HandResult.WIN}],
)
def test_each_fact_shows_without_colour(count, change):
    shown = hand("KS 7D", stake="50")
    others = [shown] * (count - 1)
    assert difference(scene(shown, *others), scene(replace(shown, **change), *others)) > 5


@pytest.mark.parametrize("change", [{"face_down": True}, {"insurance": "25"}, {"dealer_total": 16}])
def test_the_dealers_side_shows_each_fact(change):
    plain = scene(hand("KS 7D"))
    assert difference(plain, replace(plain, **change)) > 20


@pytest.mark.parametrize(("one", "other"), [(HandResult.WIN, HandResult.BLACKJACK), (HandResult.LOSS, HandResult.BUST)])
def test_results_of_one_colour_differ_in_shape(one, other):
    assert difference(scene(hand("KS 7D", result=one)), scene(hand("KS 7D", result=other))) > 20


@pytest.mark.parametrize("net", ["−1.000,5", "-1\u00a0000,5", "+1\u202f000,5"])
def test_amounts_of_other_locales_are_drawn(net):
    without = hand("KS 7D", result=HandResult.LOSS)
    assert difference(scene(without), scene(replace(without, net=net))) > 200


def test_a_word_is_refused():
    with pytest.raises(ValueError, match="cannot show 'a'"):
        hand_picture(scene(hand("KS 7D", stake="all")))


@pytest.mark.parametrize("count", [0, 5])
def test_a_scene_has_one_to_four_hands(count):
    with pytest.raises(ValueError, match="1 to 4 hands"):
        scene(*[hand("KS 7D")] * count)


def test_a_picture_leaves_no_mark_on_the_next():
    first = hand_picture(scene(hand("KS 7D")))
    hand_picture(scene(hand(ELEVEN, stake="50", result=HandResult.WIN)))
    assert hand_picture(scene(hand("KS 7D"))) == first


def test_composing_needs_no_heavy_library():
    code = "import sys, bot.pictures.hand, bot.pictures.podium; print({'numpy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("cards", ["KS 7D", ELEVEN, TWENTY_ONE])
@pytest.mark.parametrize("insurance", ["", "5", "12,500"])
def test_a_hand_in_play_lies_just_where_it_will_at_the_end(monkeypatch, cards, insurance):
    def pixels(result):
        shown = scene(hand(cards, stake="50", result=result), dealer="AH", face_down=True, insurance=insurance)
        return Image.open(BytesIO(hand_picture(shown))).tobytes()

    monkeypatch.setattr("bot.pictures.hand._put_label", lambda *args: None)
    assert pixels(HandResult.NONE) == pixels(HandResult.WIN)
