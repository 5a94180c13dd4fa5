"""Members in order of a score, in arrays: 32 bytes each, and a change of score needs no new sort."""

import asyncio
import heapq
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterable
from itertools import islice

_MERGED_AT_ONCE = 2_000
# A real rest: an event loop that never idles keeps SQLite's threads from the interpreter.
_REST_S = 0.001


class Ranking:
    def __init__(self) -> None:
        self._users = array("q")  # in rising order
        self._scores = array("q")  # of each of those
        self._ranked_users = array("q")  # those who tie are in the order of their ids
        self._ranked_keys = array("q")  # their scores negated, as bisect needs them to rise

    @classmethod
    async def of(cls, pieces: AsyncIterable[dict[int, int]]) -> "Ranking":
        """From scores by user, in rising order of users. Sorting them all at once would hold up every server."""
        self = cls()
        runs = []
        async for scores in pieces:
            self._users.extend(scores)
            self._scores.extend(scores.values())
            users = sorted(scores, key=scores.__getitem__, reverse=True)
            runs.append(zip(array("q", [-scores[user] for user in users]), array("q", users), strict=True))
        merged = heapq.merge(*runs)
        while part := list(islice(merged, _MERGED_AT_ONCE)):
            self._ranked_keys.extend([key for key, _ in part])
            self._ranked_users.extend([user for _, user in part])
            if len(part) == _MERGED_AT_ONCE:
                await asyncio.sleep(_REST_S)
        return self

    def __len__(self) -> int:
        return len(self._users)

    def score_of(self, user: int) -> int | None:
        index = bisect_left(self._users, user)
        if index < len(self._users) and self._users[index] == user:
            return self._scores[index]
        return None

    def rank_of(self, score: int) -> int:
        """Those who tie share a rank."""
        return bisect_left(self._ranked_keys, -score) + 1

    def users(self, offset: int, limit: int) -> list[int]:
        """Best first."""
        return self._ranked_users[offset : offset + limit].tolist()

    def set_score(self, user: int, score: int | None) -> None:
        """With no score, the member is not ranked."""
        old_score = self.score_of(user)
        if score == old_score:
            return
        if old_score is not None:
            place = self._place(user, old_score)
            del self._ranked_users[place]
            del self._ranked_keys[place]
        if score is not None:
            place = self._place(user, score)
            self._ranked_users.insert(place, user)
            self._ranked_keys.insert(place, -score)
        index = bisect_left(self._users, user)
        if score is None:
            del self._users[index]
            del self._scores[index]
        elif old_score is None:
            self._users.insert(index, user)
            self._scores.insert(index, score)
        else:
            self._scores[index] = score

    def _place(self, user: int, score: int) -> int:
        first_tied = bisect_left(self._ranked_keys, -score)
        after_tied = bisect_right(self._ranked_keys, -score)
        return bisect_left(self._ranked_users, user, first_tied, after_tied)
