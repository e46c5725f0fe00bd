"""The view in words: what the box asks, and what it remarks."""

from typing import Final

from companion.controller.view import Ask, Notice, Say, View
from companion.game.fairness import verdict
from companion.languages import texts
from companion.web.phrases import Phrase, name_face, name_seat, phrase

RECOUNT: Final = (Ask.COUNTS, Ask.BARS_ON, Ask.PROPOSAL, Ask.WHOSE_TURN, Ask.WRONG_CROSS)

_TITLES: Final = {
    "setup": (Ask.LANGUAGE, Ask.PLAYERS, Ask.ROBOTS),
    "cards": (Ask.PASS_TO, Ask.CARD, Ask.CARD_SEEN, Ask.WHOSE_CARD),
    "open": (Ask.WHO_HOLDS, Ask.IS_IT_SEAT, Ask.IS_IT_NOBODY),
    "check": (Ask.IS_IT_EMPTY,),
    "recount": RECOUNT,
    "rules": (Ask.RULES,),
    "phones": (Ask.JOIN_WIFI, Ask.OPEN_PAGE, Ask.KEEP_WIFI, Ask.NO_PAGE),
    "self_test": (Ask.SELF_TEST, Ask.FAULT, Ask.PRESS_KEY, Ask.KEYS_TESTED),
}
_TITLE_OF: Final = {ask: title for title, asks in _TITLES.items() for ask in asks}


def title(view: View) -> Phrase:
    if view.ask in _TITLE_OF:
        return phrase(f"title_{_TITLE_OF[view.ask]}", *view.values[:1])
    if view.seat:
        won = view.ask in (Ask.WON, Ask.SCORE)
        return phrase("title_won" if won else "title_turn", name_seat(view.seat, view.robots))
    if view.ask is Ask.ROLLING:
        return phrase("ask_rolling")
    if view.ask in (Ask.LANDED, Ask.DIE):
        return name_face(view.status["face"])
    return phrase("title_menu")


def question(view: View) -> Phrase:
    """An ask's text has its values as blanks, and then the name of whoever is asked."""
    match view.ask, view.values:
        case Ask.ROLLING | Ask.LANDED, _ if not view.seat:
            return phrase("ask_die")
        case Ask.LANDED, ("guard",):
            return phrase("ask_landed_guard")
        case Ask.MOVE_FROM, _:
            return phrase("ask_move_from", view.game.moves_left)
        case Ask.COUNTS, (int(excess),) if excess:
            return phrase("ask_counts_over" if excess > 0 else "ask_counts_under", abs(excess))
        case Ask.FAIRNESS, counts:
            return phrase(verdict([int(count) for count in counts]))
        case Ask.RULES, (name, page, pages):
            return phrase("page_of", page, pages, phrase(f"rules_{name}_text"))
        case Ask.FAULT, (number, faults, name, *values):
            fault = _tell(Notice(Say(str(name)), tuple(values)))
            if f"{name}_why" in texts("en")["screen"]:
                fault = phrase(f"{name}_why", *values)
            return phrase("page_of", number, faults, fault)
        case Ask.KEYS_TESTED, dead if dead:
            return phrase("ask_keys_dead", list(dead))
    who = [name_seat(view.seat, view.robots)] if view.seat else []
    return phrase(f"ask_{view.ask}", *view.values, *who)


def remarks(view: View) -> list[Phrase]:
    """What stands beside the question for more than one press."""
    warnings = dict.fromkeys(filter(None, (*view.troubles, view.warning)))
    return [
        *map(_tell, warnings),
        *([phrase("resumed")] if view.resumed else []),
        *(phrase("looked_again", name_seat(seat, view.robots)) for seat in view.looked),
        *(phrase("asked_about", window) for window in sorted(view.asked)),
    ]


def notice(view: View) -> Phrase | None:
    return _tell(view.notice) if view.notice else None


def shown_only(view: View) -> list[Phrase]:
    """What the board and the seats show of this question, for someone who can't see them."""
    names = [name_seat(seat, view.robots) for seat in view.game.seats]

    def by_seat(text: str, values: list[Phrase]) -> Phrase:
        return phrase(text, [phrase("pair", *pair) for pair in zip(names, values, strict=True)])

    match view.ask:
        case Ask.COUNTS:
            return [phrase("the_counts", list(view.counts))]
        case Ask.WRONG_CROSS:
            return [phrase("crossed", sorted(view.unheld)) if view.unheld else phrase("no_cross")]
        case Ask.SCORE:
            cards = [phrase("window", card) for card in view.status["cards"] or ()]
            score = by_seat("the_score", [phrase("points", wins) for wins in view.score])
            return [by_seat("the_cards", cards), score] if cards else [score]
    return []


def _tell(notice: Notice) -> Phrase:
    # A fault may quote the config, which is no business of a phone's.
    values = () if notice.name is Say.CONFIG_FAULT else notice.values
    return phrase(f"say_{notice.name}", *values)
