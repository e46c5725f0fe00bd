import codecs
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.config import Config, load_config
from companion.config.text import MAX_BYTES, read_text

TEXT = """language = "français"
# Ludothèque
panel = "adafruit-oled-bonnet"
[display]
address = "0x3d"
"""
SAVED_AS = {
    "UTF-8": TEXT,
    "BOM": TEXT.encode("utf-8-sig"),
    "two BOMs": codecs.BOM_UTF8 + TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16, no BOM": TEXT.encode("utf-16-le"),
    "UTF-16, big-endian, no BOM": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "Windows-1252": TEXT.encode("cp1252"),
    "Windows-1252, curly": TEXT.replace(' "', " “").replace('"', "”").encode("cp1252"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "capitals": TEXT.upper(),
    "German quotes": TEXT.replace(' "', " „").replace('"', "“"),
    "French quotes": TEXT.replace(' "', " «\u00a0").replace('"', "\u202f»"),
    "single curly quotes": TEXT.replace(' "', " \u2018").replace('"', "\u2019"),
    "no quotes": TEXT.replace('"', ""),
    "no-break spaces": TEXT.replace(" ", "\u00a0"),
    "en dashes": TEXT.replace("-", "\u2013"),
    "full-width letters": TEXT.replace("d", "\uff44"),
    "decomposed accents": TEXT.replace("ç", "c\u0327"),
    "zero-width spaces": TEXT.replace("=", "\u200b="),
    "indented": TEXT.replace("\n", " \n\t"),
    "padded with zeros": TEXT + "\0" * 512,
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_it_is_read_however_it_was_saved(read, form):
    config = read(SAVED_AS[form])
    assert config.faults == ()
    assert (config.language, config.panel.name) == ("fr", "adafruit-oled-bonnet")
    assert config.panel.display.address == 0x3D


UNMARKED = ["utf-16-le", "utf-16-be"]
ENCODINGS = ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32", *UNMARKED]
ACCENTS = bytes(range(128, 256)).decode("cp1252", "ignore")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_accent_in_a_networks_name_is_kept(read, encoding):
    for name in (f"Caf{letter}" for letter in ACCENTS):
        text = f'[wifi]\r\nname = "{name}"\r\npassword = "12345678"'
        assert read(text.encode(encoding)).wifi.name == name


@settings(deadline=None, max_examples=300)
@given(st.text(ACCENTS + "abcXYZ 12" * 9), st.sampled_from(ENCODINGS), st.sampled_from([0, 512]))
def test_a_short_file_is_read_letter_for_letter(tmp_path_factory, words, encoding, padding):
    path, text = tmp_path_factory.getbasetemp() / "short.toml", f"sound=0 #é {words}"
    path.write_bytes(text.encode(encoding) + bytes(0 if encoding in UNMARKED else padding))
    assert read_text(path).text == text


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig") + b"# caf\xe9",
        TEXT.encode("utf-16") + b"\n",
        TEXT.encode("cp1252") + b"# \x81",
    ],
)
def test_a_stray_byte_spoils_only_itself(read, content):
    assert read(content).language == "fr"


CAFE = '[wifi]\nname = "Café"\npassword = "12345678"\n'


@pytest.mark.parametrize(
    ("content", "is_read"),
    [
        (CAFE.encode("cp1252"), True),
        (CAFE.encode("utf-8-sig") + b"# caf\xe9", True),
        (CAFE.encode("mac_roman"), False),
        (CAFE.encode() + b"# caf\xe9", False),
        (codecs.BOM_UTF8 + CAFE.encode("cp1252"), False),
    ],
)
def test_a_networks_name_is_read_right_or_a_fault_says_how_to_save_it(read, content, is_read):
    config = read(content)
    fault = "companion.toml, line 2: name may be misread. Save the file as UTF-8."
    assert (config.wifi.name == "Café", config.faults) == (is_read, () if is_read else (fault,))


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, b"\r\n"])
def test_an_empty_file_means_the_defaults(read, content):
    assert read(content) == Config()


@pytest.mark.parametrize("content", [b"{\\rtf1\\ansi panel = die}", b"PK\3\4\x14\0\6\0\x08word/"])
def test_a_word_processors_file_gets_one_fault(read, content):
    (fault,) = read(content).faults
    assert "Save it as plain text" in fault


def test_64_kib_is_read_and_one_byte_more_is_refused(read):
    full = 'language = "de" '.ljust(MAX_BYTES, "#")
    assert read(full) == Config(language="de", language_named=True)
    assert read(full + "#") == Config(
        faults=("companion.toml is too large: the limit is 64 KiB. The defaults are used.",)
    )


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    path = tmp_path / "huge"
    path.touch()
    os.truncate(path, 2**40)
    assert "too large" in load_config(path).faults[0]


def test_a_pipe_or_a_folder_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", tmp_path):
        assert "is not an ordinary file" in load_config(path).faults[0]


def test_a_path_that_cannot_be_followed_is_a_fault(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "can't be read: Too many levels" in load_config(tmp_path / "loop").faults[0]


def test_dev_null_asks_for_the_defaults():
    assert load_config(Path(os.devnull)).faults == ()
