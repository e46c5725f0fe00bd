from pathlib import Path

import pytest

from companion.languages import phrases

ROOT = Path(__file__).parents[2]
QUOTED = (
    *("item_more", "item_reset", "item_self_test", "item_phones", "config_fault", "not_saved"),
    *("updated", "update_refused", "update_misplaced", "went_back"),
    *("correct", "games_damaged", "games_not_kept"),
)


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_a_guide_quotes_the_screens_own_words(language):
    guide = " ".join((ROOT / f"docs/owners/{language}.md").read_text().split())
    screen = {name: phrases(language)[name]["short"] for name in QUOTED}
    words = {name: screen[name].replace("-\n", "").removesuffix("{0}").split() for name in QUOTED}
    assert [name for name in QUOTED if " ".join(words[name]) not in guide] == []
