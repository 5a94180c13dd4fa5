from simcord import ChannelHandle

from tests.cogs import office
from tests.cogs.office import (
    WIN,
    choose,
    deal,
    house_round,
    line_with,
    manage,
    numbers,
    private,
    set_amounts,
    switch_off,
)
from tests.sim import answer, buttons, enabled, text, walk

s = office.on_sqlite


async def test_amounts_take_effect_and_outlast_a_restart(s):
    await set_amounts(s, starting="2.5k", daily="12.5", low="50", high="200", turn="45 s")
    await s.restart()
    panel = await manage(s, "settings")
    assert numbers(line_with("daily", panel) + line_with("turn", panel)) == [2500, 12.5, 50, 200, 45]
    await s.slash(s.ann, "daily")
    for bet in "49", "201":
        assert "50 to 200" in private(await s.slash(s.ann, "blackjack", bet=bet))
    await s.slash(s.ann, "table open")
    await s.slash(s.ann, "bet", amount="min")
    s.stack(WIN)
    await s.env.advance_time(20 + 44)
    assert await s.chips(s.ann) == (2462.5, 50)
    await s.env.advance_time(1)
    assert await s.chips(s.ann) == (2562.5, 0)


async def test_amounts_out_of_bounds_or_at_odds_are_refused_with_the_reason(s):
    before = text(await manage(s, "settings"))
    for amounts, cause in [
        ({"low": "0"}, "minimum bet must be from 1"),
        ({"high": "10,000,001"}, "to 10,000,000"),
        ({"daily": "10,000,001"}, "daily"),
        ({"starting": "11b"}, "10,000,000,000"),
        ({"low": "10.5"}, "whole"),
        ({"low": "500", "high": "100"}, "above the maximum"),
        ({"starting": "5"}, "below the minimum"),
        ({"daily": "-1"}, "negative"),
        ({"starting": "all"}, "Starting chips"),
        ({"turn": "9"}, "10 to 300"),
        ({"turn": "301"}, "10 to 300"),
        ({"turn": "soon"}, "10 to 300"),
    ]:
        assert cause in private(await set_amounts(s, **amounts))
    assert text(await manage(s, "settings")) == before


async def test_play_keeps_to_the_allowed_channels_and_their_threads(s):
    allowed, panel = s.guild.create_text_channel("tables"), await manage(s, "settings")
    await choose(s.boss, panel, "channels", allowed)
    for command in "blackjack", "table open":
        assert allowed.mention in private(await s.slash(s.ann, command))
    elsewhere = s.channel
    s.channel = ChannelHandle(s.env, s.guild, s.env.backend.create_thread(allowed.id, "side", s.boss.id))
    assert "Hit" in buttons(await deal(s, s.ann, WIN))
    await choose(s.boss, panel, "channels")
    s.channel = elsewhere
    assert "Hit" in buttons(await deal(s, s.bo, WIN))


async def test_a_role_can_be_needed_to_play(s):
    role = s.guild.create_role("Gambler")
    await choose(s.boss, await manage(s, "settings"), "player_role", role)
    assert role.mention in private(await s.slash(s.ann, "blackjack"))
    s.env.backend.add_member_role(s.guild.id, s.ann.id, role.id)
    assert "Hit" in buttons(await deal(s, s.ann, WIN))


async def test_without_transfers_there_are_no_gifts_and_no_home_game(s):
    table = (await s.slash(s.ann, "table open", rules="home")).response
    await s.press(s.bo, table, "Join")
    await switch_off(s, "Transfers")
    await s.env.advance_time(40)
    assert not buttons(table) and await s.chips(s.ann) == (1000, 0)
    assert "may not pass" in private(await s.slash(s.ann, "give", member=s.bo, amount="1"))
    assert "may not pass" in private(await s.slash(s.ann, "table open", rules="home"))
    assert not [word for word in ("/give", "home") if word in text(await s.slash(s.ann, "help"))]


async def test_the_default_game_must_be_on_offer(s):
    panel = answer(await manage(s, "settings"))
    assert "on offer" in private(await choose(s.boss, panel, "offered", "vegas"))
    [offered] = [part for part in walk(panel.components) if part.get("custom_id") == "1:set:offered"]
    assert [option["default"] for option in offered["options"]] == [True] * 4
    await choose(s.boss, panel, "default_preset", "vegas")
    await choose(s.boss, panel, "offered", "vegas")
    assert "on offer" in private(await choose(s.boss, panel, "default_preset", "classic"))
    assert "offers vegas" in private(await s.slash(s.ann, "blackjack", rules="classic"))
    assert "Surrender" in enabled(await deal(s, s.ann, WIN))


async def test_a_round_in_progress_keeps_its_rules_and_limits(s):
    hand = await deal(s, s.cy, "6S 10H 5D 9C", 100)
    table = await house_round(s, [s.ann, s.bo], "10S AH 10H 9D KH 9C")
    await set_amounts(s, low="20", high="50", turn="10")
    await choose(s.boss, await manage(s, "settings"), "player_role", s.guild.create_role("Gambler"))
    for option, value in ("double", "none"), ("dealer_wins_ties", "yes"), ("blackjack_pays", "1:1"):
        await manage(s, "rules", rules="classic", option=option, value=value)
    await s.env.advance_time(25)
    await s.press(s.ann, table, "Stand")
    s.stack("8H")
    await s.press(s.cy, hand, "Double")
    assert [await s.chips(who) for who in (s.ann, s.bo, s.cy)] == [(1000, 0), (1015, 0), (1000, 0)]
