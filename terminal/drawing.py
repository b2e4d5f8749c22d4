"""A view of a table, as coloured text."""

from collections.abc import Iterator

from rich import box
from rich.console import Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from terminal.connection import Json

SUITS = {"D": ("♦", "red"), "H": ("♥", "red"), "S": ("♠", "black"), "C": ("♣", "black")}
HANDS = {"highCard": "high card", "pureSequence": "pure sequence"}
STATUSES = {"blind": "cyan", "seen": "green", "allIn": "magenta", "folded": "dim", "waiting": "dim"}
DEEDS = {
    "SEE": "looks at their cards",
    "RAISE": "puts in {amount}",
    "FOLD": "folds",
    "SHOW": "pays {amount} for a show",
    "SIDESHOW": "pays {amount} to ask for a sideshow",
    "ACCEPT": "accepts the sideshow",
    "DECLINE": "declines the sideshow",
    "LEAVE": "leaves",
    "CLOSE": "was to act when the casino closed the table",
}


def plain(text: str) -> str:
    """Other people choose their names, so nothing in one may reach the terminal as a control code."""
    return "".join(filter(str.isprintable, text))


def draw(view: Json, seconds_left: float | None) -> Panel:
    seats = Table(box=None, show_header=False, pad_edge=False)
    for seat in view["seats"]:
        mine = seat["seat"] == view["you"]
        tags = " (you)" * mine + " (bot)" * seat["bot"] + " ●" * (seat["seat"] == view["button"])
        seats.add_row(
            Text("▶" if seat["seat"] == view["toAct"] else " ", "bold yellow"),
            Text(plain(seat["name"])[:18] + tags, "bold" if mine else ""),
            Text(seat["chips"], "yellow"),
            Text(seat["status"].replace("allIn", "all-in"), STATUSES[seat["status"]]),
            _hand(seat),
        )
    middle = Text(f"Pot {view['pot']}   Stake {view['stake']}", "bold yellow")
    if len(view["pots"]) > 1:
        middle.append(f"   ({' + '.join(pot['amount'] for pot in view['pots'])})")
    if view["joker"]:
        middle += Text("   Joker ") + _cards([view["joker"]])
    title = f"Teen Patti: {view['table']['variant']}, boot {view['table']['boot']}"
    body = Group(middle, "", seats, "", Text(_prompt(view, seconds_left)))
    return Panel(body, box.ROUNDED, title=title, border_style="green", expand=False, padding=(0, 2))


def events(view: Json, from_action: int) -> Iterator[Text]:
    """What has happened in this hand since an earlier view, a line for each thing."""
    names = {seat["seat"]: plain(seat["name"]) for seat in view["seats"]}
    for step in view["actions"]:
        if step["n"] >= from_action and step["action"] in DEEDS:
            deed = DEEDS[step["action"]].format(**step) + " (out of time)" * step["timedOut"]
            yield Text(f"{names.get(step['seat'], 'A player')} {deed}.")


def outcome(view: Json) -> Iterator[Text]:
    seats = {seat["seat"]: seat for seat in view["seats"]}
    for seat in seats.values():
        if seat["cards"] and seat["status"] != "folded":
            yield Text(f"{plain(seat['name'])} holds ") + _hand(seat)
    for win in view["winners"]:
        name = plain(seats[win["seat"]]["name"]) if win["seat"] in seats else "A player"
        if win["seat"] in view["returnedTo"]:
            yield Text(f"{name} gets back {win['amount']}.")
        else:
            yield Text(f"{name} wins {win['amount']}.", "bold green")


def _prompt(view: Json, seconds_left: float | None) -> str:
    if view["closed"]:
        return "This table has been closed. Type quit."
    if view["you"] is None:
        return "You are watching. Type sit or quit."
    if view["phase"] != "betting":
        return "The next hand is coming." if view["phase"] == "ended" else "Waiting for a hand."
    moves = [action.lower() for action in view["nextActions"]]
    if allowed := view["raise"]:
        moves[moves.index("raise")] = f"chaal ({allowed['min']}), raise {allowed['min']} to {allowed['max']}"
    whose = "Your turn" if view["toAct"] == view["you"] else "Waiting"
    return f"{whose}, {seconds_left or 0:.0f} s left" + (f": {', '.join(moves)}" if moves else ".")


def _hand(seat: Json) -> Text:
    if seat["cards"]:
        return _cards(seat["cards"]) + Text(f" {HANDS.get(seat['hand'], seat['hand'])}")
    return Text("" if seat["status"] in ("waiting", "folded") else "▒▒▒ ▒▒▒ ▒▒▒", "blue")


def _cards(cards: list[str]) -> Text:
    faces = (
        Text(f"{face.replace('T', '10'):>2}{SUITS[suit][0]}", f"{SUITS[suit][1]} on bright_white")
        for suit, face in map(tuple, cards)
    )
    return Text(" ").join(faces)
