"""What has happened at a table, in sentences."""

from collections.abc import Callable

from bot.casino.tables.notices import Event, Notice
from bot.ui.words import render
from bot.words.message import msg

HASH_REPLACED = msg("The bot was restored from a backup, so the hash was replaced: the old secret may be known.")

_SENTENCES = {
    Event.STILL_OPEN: msg("This hand was still open, so no new bet was taken."),
    Event.STOOD_AFTER_A_DAY: msg("This hand waited 24 hours, then stood."),
    Event.STOOD_FOR_SEASON: msg("A new season began, so this hand stood."),
    Event.HASH_REPLACED: HASH_REPLACED,
    Event.CALLED_OFF: msg("The round was called off, and the chips in play were returned."),
    Event.CLOSED: msg("This table has closed."),
    Event.CLOSED_IDLE: msg("This table has closed after ten minutes without a round."),
    Event.CLOSED_NOT_OFFERED: msg("This table has closed: the server no longer offers its game."),
    Event.CLOSED_FOR_SEASON: msg("This table has closed for the new season."),
    Event.CLOSED_UNSEEN: msg("This table has closed, as I could not show it here."),
    # Each of these is about one member or several.
    Event.TIMED_OUT: msg("Ran out of time: {names}."),
    Event.MISSED_INSURANCE: msg("No answer in time, so no insurance: {names}."),
    Event.ABSENT: msg("Away, so bet the minimum and stood: {names}."),
    Event.LEFT: msg("Left the table: {names}."),
    Event.BET_RETURNED: msg("Bet returned, as the rules or limits changed: {names}."),
    Event.RETURNED_UNSEEN: msg("Bet returned, as I could not show the table: {names}."),
    Event.DID_NOT_BET: msg("Placed no bet, so gave up the seat: {names}."),
    Event.GAVE_WAY: msg("Sat longest, so made room for the waiting list: {names}."),
    Event.SAT_OUT: msg("Sitting out after running out of time: {names}."),
    Event.CANNOT_COVER: msg("Sitting out, with less than four times the minimum bet: {names}."),
    Event.AT_DAILY_CAP: msg("Sitting out, too near the daily limit on chips from other members: {names}."),
    Event.PASSED_OVER: msg("Passed over as dealer, with too little to cover the bets: {names}."),
    Event.PASSED_THE_DEAL: msg("Passed the deal: {names}."),
}


def notice_sentences(notices: list[Notice], name: Callable[[str], str]) -> list[str]:
    """One for each kind of event. `name` writes a member's name."""
    names: dict[Event, list[str]] = {}
    for notice in notices:
        names.setdefault(notice.event, []).append(name(notice.name))
    return [render(_SENTENCES[event].naming(names=list(dict.fromkeys(who)))) for event, who in names.items()]
