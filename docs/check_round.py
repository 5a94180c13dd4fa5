"""Check the hash and every card of rounds downloaded with /history, as fairness.md specifies.

Usage: python check_round.py FILE
Needs only Python's standard library. Moves and payouts are left to `blackjack verify`.
"""

import hashlib
import hmac
import itertools
import json
import sys

DECK = [rank + suit for suit in "SHDC" for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"]]


def frame(*parts):
    return b"".join(len(part).to_bytes(4, "big") + part for part in parts)


def position(secret, seeds, drawn, size):
    for attempt in itertools.count():
        message = frame(b"blackjack-bot/1/draw", seeds, drawn.to_bytes(4, "big"), attempt.to_bytes(4, "big"))
        number = int.from_bytes(hmac.digest(secret, message, "sha256")[:8], "big")
        if number < 2**64 - 2**64 % size:
            break
    return number % size


def check(line):
    secret, seeds, shoe = bytes.fromhex(line["secret"]), bytes.fromhex("".join(line["seeds"])), line["shoe"]
    if line["fairness"] != 1:
        return "this checks only fairness version 1"
    if hashlib.sha256(frame(b"blackjack-bot/1/hash", secret)).hexdigest() != line["hash"]:
        return "the hash is not the hash of the secret"
    decks, burns, table = shoe["decks"], shoe["shuffle"] == "burn-card", []
    if shoe["number"] == 1 and shoe["remained"] != str(decks) * 52:
        return "the new shoe is not full"
    pack = [card for index, card in enumerate(DECK) for _ in range(int(shoe["remained"][index]))]
    burning = burns and shoe["number"] == 1
    for drawn, listed in enumerate(line["cards"].split()):
        if not pack:
            pack = [card for card in DECK for _ in range(decks - table.count(card))]
            if not pack or (burns and len(pack) == 1 and pack[0][0] != "A"):
                pack, decks = sorted(pack + DECK, key=DECK.index), decks + 1
            burning = burns and any(card[0] != "A" for card in pack)
        card = pack[position(secret, seeds, drawn, len(pack))]
        if card != listed:
            return f"card {drawn + 1} should be {card}, not {listed}"
        if burning and card[0] == "A":
            continue
        pack.remove(card)
        if not burning:
            table.append(card)
        burning = False
    return "ok"


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8-sig") as file:
        verdicts = {number: check(json.loads(text)) for number, text in enumerate(file, 1) if text.strip()}
    for number, verdict in verdicts.items():
        print(f"Line {number}: {verdict}")
    sys.exit(set(verdicts.values()) != {"ok"})
