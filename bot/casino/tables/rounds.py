"""A round at any kind of table: its deal, its moves, and whose decision comes next."""

from collections.abc import Callable
from functools import partial

from bot.casino.core.step import Step
from bot.casino.tables import settlement
from bot.casino.tables.notices import Event, Notice
from bot.casino.tables.table import Phase, Player, Table, TableRound
from bot.fairness import fair
from bot.game.moves import Move
from bot.game.record import Round, pack_move, tally
from bot.game.shoe import Draw, Shoe
from bot.words.message import msg
from bot.words.refusal import Refusal
from bot.words.values import Chips


async def deal(step: Step, table: Table, players: list[Player], first_cards: Callable[[Draw], Round]) -> None:
    """Deal to players whose stakes are already held."""
    # A solo shoe has id 0, which tells `verify` that no other round follows from it.
    shoe = Shoe.fresh(table.rules, len(players), step.random() if table.SHARED else 0)
    running = table.running_shoe()
    if running and running.decks == shoe.decks:
        shoe = running
    remained = tally(shoe.cards) if shoe.number > 1 else b""
    seeds = list(table.seeds.values())
    state = first_cards(partial(shoe.draw, fair.by_secret(table.secret, seeds)))
    table.round = TableRound(table.preset, state, shoe, players, table.secret, seeds, remained)
    table.phase = Phase.PLAYING
    if table.hash_replaced:
        table.hash_replaced = False
        table.round.hash_replaced = True
        table.notices.append(Notice(Event.HASH_REPLACED))  # the deal may be the first that a player sees of it
    # At once, since bets on the next round can come during this one, and its hash must come before them.
    table.secret = step.entropy(fair.SECRET_BYTES)
    table.seeds = {}
    for player in players:
        player.since = table.number + 1
    await advance(step, table, table.round)


def affordable_moves(state: Round, place: int, balance: int) -> list[Move]:
    too_dear = state.too_dear(place, balance)
    return [move for move in state.legal_moves(place) if move not in too_dear]


async def play(step: Step, table: Table, round: TableRound, place: int, move: Move) -> None:
    before = round.state
    player = round.players[place]
    wallet = table.wallet(step)
    round.state = before.play(place, move, partial(round.shoe.draw, fair.by_secret(round.secret, round.seeds)))
    balance = await wallet.balance(player.user)
    cost = before.cost(place, move)
    if cost > balance:
        why = msg("That move costs {cost}, and you have {balance} left.", cost=Chips(cost), balance=Chips(balance))
        raise Refusal(why)
    if before.too_dear(place, await wallet.stakeable(player.user)):
        round.short.append(len(round.moves))
    if player.hinted:
        round.hinted.append(len(round.moves))
    if cost:
        await wallet.hold(player.user, cost)
        player.held += cost
    round.moves += pack_move(place, move)
    player.hinted = False
    player.since = table.number + 1


async def play_timeout_move(step: Step, table: Table, round: TableRound, place: int) -> None:
    round.timed_out.append(len(round.moves))
    await play(step, table, round, place, round.state.timeout_move(place))


async def advance(step: Step, table: Table, round: TableRound) -> None:
    """Make the moves that wait for nobody, pay what is owed, and open the next decision."""
    while await _make_forced_move(step, table, round):
        pass
    table.number += 1
    await settlement.pay_what_is_due(step, table, round)
    if round.state.over:
        await settlement.finish(step, table, round)
        return
    question = round.state.question
    # Those who are deciding one question at once keep their clock and their buttons.
    if question is None or question != round.question:
        round.question = question
        table.restart_clock(step)
        for place in round.state.to_act():
            round.players[place].since = table.number


async def _make_forced_move(step: Step, table: Table, round: TableRound) -> bool:
    for place in round.state.to_act():
        player = round.players[place]
        player.balance = await table.wallet(step).balance(player.user)
        if player.away:
            await table.move_for(step, place)
            return True
        if Move.INSURANCE in round.state.too_dear(place, player.balance):
            await play(step, table, round, place, Move.NO_INSURANCE)
            return True
    return False


async def play_out(step: Step, table: Table, user: int = 0) -> None:
    """Have one player's moves, or with no user everyone's, made for them for the rest of the round."""
    if not (round := table.open_round):
        return
    for player in round.players:
        if user in (0, player.user):
            player.away = True
    if any(round.players[place].away for place in round.state.to_act()):
        await advance(step, table, round)
