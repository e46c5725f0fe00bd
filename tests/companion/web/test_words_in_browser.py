import pytest

from companion.controller.view import Ask
from companion.web.scene import scene
from companion.web.simulator.coach import coached
from firmware.panels import PANELS
from tests.companion.web import rig
from tests.companion.web.walks import tell, walk

SHOWN = """parts => parts.map((selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.textContent))"""


def expected(shown, question):
    how = " ".join(map(tell, filter(None, [shown["pointed"], *shown["hints"]])))
    escaped = [window for window in shown["windows"] if window["state"] == "escaped"]
    parts = {
        "#game h2": [shown["title"]],
        question: [shown["question"]],
        ".notice": [shown["notice"]],
        ".remark": shown["remarks"],
        ".options li": shown["options"],
        ".hints": [how],
        ".ledge": [shown["ledge"]],
    }
    counts = [str(window["bars"]) for window in shown["windows"] if window not in escaped]
    return {name: [tell(line) for line in lines if line] for name, lines in parts.items()}, counts


def reads(page, parts, counts):
    def seen():
        *texts, plaques = page.evaluate(SHOWN, [*parts, ".count"])
        return dict(zip(parts, texts, strict=True)), [text.strip("!?") for text in plaques]

    try:
        rig.until(lambda: seen() == (parts, counts))
    except AssertionError:
        assert seen() == (parts, counts)


@pytest.mark.parametrize("name", PANELS)
def test_both_pages_say_each_question_and_each_notice_of_whole_games(tmp_path, visit, name):
    """The games are played on the test bench's clock, and their views are then shown in turn."""
    views = walk(name)
    by_ask = {view.question.ask: view for view in views}
    by_notice = {view.news.notice.name: view for view in views if view.news.notice}
    assert Ask.MENU in by_ask
    with rig.simulator(tmp_path, PANELS[name]) as box:
        table, simulator = visit(f"{box.url}table/"), visit(box.url)
        # The page sets the box's language, and that view must not come after ours.
        rig.until(lambda: box.simulated.view.presses)
        for view in (*by_ask.values(), *by_notice.values()):
            box.simulated.publish(view)
            reads(simulator, *expected(coached(view, PANELS[name], None, False), ".question"))
            reads(table, *expected(scene(view), ".turn p"))
        assert table.errors == simulator.errors == []
