from itertools import groupby, product
from string import ascii_letters, digits
from unicodedata import normalize

import pytest

from companion.screens.sprites import Font, lettering

HEIGHTS = {Font.TINY: 6, Font.SMALL: 8, Font.MEDIUM: 13, Font.BOLD: 13}
PRINTED = [*map(chr, [*range(0x21, 0x7F), *range(0xA1, 0x100)]), *"ŒœŸ’…→←×−–"]
ACCENTED_CAPITALS = [c for c in PRINTED if c.isupper() and not c.isascii()]
UNKNOWN = "\N{SNOWMAN}"

text_fonts = pytest.mark.parametrize("font", HEIGHTS)


def rows(text, font):
    mask = lettering(text, font)
    return [
        "".join("#" if mask.getpixel((x, y)) else "." for x in range(mask.width))
        for y in range(mask.height)
    ]


def pixels_apart(first, second):
    """How many pixels differ where two pictures lie best on one another."""

    def lit(picture, right=0, down=0):
        cells = ((x, y, cell) for y, row in enumerate(picture) for x, cell in enumerate(row))
        return {(x + right, y + down) for x, y, cell in cells if cell == "#"}

    fixed = lit(first)
    return min(len(fixed ^ lit(second, *shift)) for shift in product((-1, 0, 1), repeat=2))


def outline(picture):
    """Without margins and repeated rows, since a taller 8 still reads as an 8."""
    return " ".join(row for row, _ in groupby(picture)).strip(". ")


@text_fonts
def test_all_of_latin_1_has_its_own_picture(font):
    for character in PRINTED:
        picture = rows(character, font)
        assert len(picture) == HEIGHTS[font]
        assert picture != rows(UNKNOWN, font), character
        for base in set(normalize("NFD", character)[0]) - {character}:
            assert picture != rows(base, font), character


@text_fonts
def test_no_accented_capital_passes_for_a_digit_or_another_letter(font):
    def base(character):
        return normalize("NFD", character)[0].upper()

    others = [*digits, *ascii_letters, "ß", *ACCENTED_CAPITALS]
    pictures = {character: rows(character, font) for character in others}
    alike = []
    for capital, other in product(ACCENTED_CAPITALS, others):
        pair = pictures[capital], pictures[other]
        if base(capital) == base(other):
            if capital != other and pair[0] == pair[1]:
                alike.append(capital + other)
        elif pixels_apart(*pair) < 3 or outline(pair[0]) == outline(pair[1]):
            alike.append(capital + other)
    assert not alike


@text_fonts
def test_a_letter_from_beyond_latin_1_loses_its_accent(font):
    assert rows("Čeština, Győr", font) == rows("Cestina, Gyor", font)


@text_fonts
def test_an_accent_that_is_saved_apart_joins_its_letter(font):
    assert rows(normalize("NFD", "Español"), font) == rows("Español", font)


@text_fonts
def test_spaces_that_do_not_break_are_blank(font):
    assert rows("a\N{NO-BREAK SPACE}?", font) == rows("a ?", font)
    assert rows("\N{NARROW NO-BREAK SPACE}", font) == ["."] * HEIGHTS[font]


@pytest.mark.parametrize("font", Font)
@pytest.mark.parametrize("character", [UNKNOWN, "Ж", "語", "😀", "\0", "\u0301", "\ud800"])
def test_any_other_character_is_an_empty_box(font, character):
    assert outline(rows(character, font)) == "#### #..# ####"


@pytest.mark.parametrize("font", Font)
def test_no_text_fails_to_be_drawn(font):
    for start in range(0, 0x3000, 0x100):
        assert lettering("".join(map(chr, range(start, start + 0x100))), font).getbbox()
    assert lettering("", font).width == 0
