"""Who has had the most chips from other members."""

from bot.casino.admin.funding import Funded, Funding
from bot.ui.interactions.ids import action_id
from bot.ui.views.parts import named_or_erased, small_print
from bot.ui.widgets import BLUE, View, box, button, lines, row, view
from bot.ui.words import say, say_plural
from bot.words.values import Chips, Moment, Strong
from data.journal.ledger import NEWEST


def funding_view(funding: Funding, account: int, play: bool) -> View:
    text = lines(
        "### " + say("Who funds whom"),
        *map(_funded, funding.funded),
        "" if funding.funded else say("No member has gained chips from another."),
    )
    scope = say("Gifts and the home game since {when}, less what went back.", when=Moment(funding.since_s))
    back = button(say("Back"), action_id("log", account, play, NEWEST, "N"))
    return view(box(text, f"-# {scope}", colour=BLUE), row(back))


def _funded(funded: Funded) -> str:
    sentence = say_plural(
        "{member} got {chips} from {count} member.",
        "{member} got {chips} from {count} members.",
        funded.givers,
        member=Strong(named_or_erased(*funded.receiver)),
        chips=Strong(Chips(funded.chips)),
    )
    largest = [
        say("{name}: {value}", name=named_or_erased(*giver), value=Chips(chips)) for giver, chips in funded.largest
    ]
    return lines(sentence, small_print(*largest))
