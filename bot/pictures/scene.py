"""What the picture of a solo hand shows. It has no place for a hidden card."""

from dataclasses import dataclass
from enum import Enum, auto

MAX_HANDS = 4


class HandResult(Enum):
    NONE = auto()
    WIN = auto()
    BLACKJACK = auto()
    PUSH = auto()
    LOSS = auto()
    BUST = auto()
    SURRENDER = auto()


@dataclass(frozen=True, slots=True)
class ShownHand:
    """`stake` and `net` are formatted amounts: digits, separators and a sign. Either may be empty."""

    cards: bytes
    total: int
    soft: bool = False  # and still to be played
    stake: str = ""
    active: bool = False
    result: HandResult = HandResult.NONE
    net: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """`dealer` and `dealer_total` are of the face-up cards alone. `face_down` adds a card's back beside them."""

    dealer: bytes
    dealer_total: int
    hands: tuple[ShownHand, ...]
    face_down: bool = False
    insurance: str = ""

    def __post_init__(self) -> None:
        if not 1 <= len(self.hands) <= MAX_HANDS:
            raise ValueError(f"A scene has 1 to {MAX_HANDS} hands, not {len(self.hands)}.")
