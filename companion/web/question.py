"""The view in words: what the box asks, and what it remarks."""

from companion.controller.view import Ask, Notice, Say, View
from companion.game.fairness import verdict
from companion.languages import texts
from companion.web.phrases import Phrase, name_face, name_seat, phrase


def title(view: View) -> Phrase:
    asked = view.question
    if asked.seat and asked.topic in (None, "won"):
        return phrase(f"title_{asked.topic or 'turn'}", name_seat(asked.seat, view.robots))
    if asked.ask is Ask.RULES:
        return phrase("pair", phrase("title_rules"), phrase(f"rules_{asked.values[0]}"))
    if asked.topic:
        return phrase(f"title_{asked.topic}", *asked.values[:1])
    return phrase("ask_rolling") if asked.animated else name_face(view.status["face"])


def question(view: View) -> Phrase:
    """An ask's text has its values as blanks, and then the name of whoever is asked."""
    match view.question.ask, view.question.values:
        case Ask.ROLLING | Ask.LANDED, _ if not view.question.seat:
            return phrase("ask_die")
        case Ask.LANDED, ("guard",):
            return phrase("ask_landed_guard")
        case Ask.ROBOT_MOVES, (source, target, bars):
            return phrase("ask_robot_moves", source, target, phrase("bars", bars))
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
    who = [name_seat(view.question.seat, view.robots)] if view.question.seat else []
    return phrase(f"ask_{view.question.ask}", *view.question.values, *who)


def remarks(view: View) -> list[Phrase]:
    """What stands beside the question for more than one press."""
    warnings = dict.fromkeys(filter(None, (*view.news.troubles, view.news.warning)))
    return [
        *map(_tell, warnings),
        *([phrase("resumed")] if view.news.resumed else []),
        *(phrase("looked_again", name_seat(seat, view.robots)) for seat in view.news.looked),
        *(phrase("asked_about", window) for window in sorted(view.news.asked)),
    ]


def notice(view: View) -> Phrase | None:
    return _tell(view.news.notice) if view.news.notice else None


def shown_only(view: View) -> list[Phrase]:
    """What the board and the seats show of this question, for someone who can't see them."""
    names = [name_seat(seat, view.robots) for seat in view.game.seats]

    def by_seat(text: str, values: list[Phrase]) -> Phrase:
        return phrase(text, [phrase("pair", *pair) for pair in zip(names, values, strict=True)])

    match view.question.ask:
        case Ask.CORRECT:
            return [phrase("the_counts", list(view.board.windows))]
        case Ask.SCORE:
            cards = [phrase("window", card) for card in view.status["cards"] or ()]
            score = by_seat("the_score", [phrase("points", wins) for wins in view.score])
            return [by_seat("the_cards", cards), score] if cards else [score]
    return []


def _tell(notice: Notice) -> Phrase:
    # A fault may quote the config, which is no business of a phone's.
    values = () if notice.name is Say.CONFIG_FAULT else notice.values
    return phrase(f"say_{notice.name}", *values)
