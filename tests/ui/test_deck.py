from bot.game.cards import parse_cards
from bot.ui.deck import BACK, NAMES, RETRY_S, TEXT_DECK
from tests.sim import simulated, text


def uploads(server):
    calls = server.env.http_requests
    return [call.json["name"] for call in calls if call.method == "POST" and call.path.endswith("/emojis")]


def test_text_cards_are_rank_and_suit_and_a_back_is_neither():
    assert "K♠ 10♥" in TEXT_DECK.show(parse_cards("KS 10H"))
    assert not set(TEXT_DECK.show(bytes([BACK]))) & set("♠♥♦♣")


async def test_cards_are_text_until_an_interrupted_upload_has_been_finished(sqlite_url, monkeypatch):
    async with simulated(sqlite_url, monkeypatch, pictures=True) as server:
        emojis = server.env.backend.application_emojis
        assert uploads(server) == [*NAMES]
        for id in [*emojis][-20:]:
            del emojis[id]
        server.env.inject_error("POST", "/applications/*/emojis", status=400)
        await server.restart()
        server.stack("2S 9H 3D 8C 4H")
        hand = await server.slash(server.ann, "blackjack")
        assert "2♠ 3♦" in text(hand) and "<:" not in text(hand)

        await server.env.advance_time(RETRY_S)
        assert uploads(server)[len(NAMES) + 1 :] == [*NAMES[-20:]]
        calls = len(server.env.http_requests)
        await server.press(server.ann, hand, "Hit")
        assert len(server.env.http_requests) == calls + 1
        shown = {emoji.name for id, emoji in emojis.items() if f"<:{emoji.name}:{id}>" in text(hand)}
        assert shown == {"2S", "3D", "4H", "9H", "back"}
