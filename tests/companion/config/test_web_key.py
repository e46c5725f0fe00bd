import pytest

from companion.config import Web

# The second makes the file invalid TOML, which is then read a line at a time.
STARTS = ["", "language = fr\n"]


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    ("line", "key"),
    [
        ('key = "Twelve-chars"', "Twelve-chars"),
        ('KEY = "Three plain Words"  # mine', "Three plain Words"),
        ("key = “aB3#dE6+gH9/jK==”", "aB3#dE6+gH9/jK=="),
        ('key = "000000000001"', "000000000001"),
        ('key = ""', ""),
    ],
)
def test_the_key_is_kept_letter_for_letter(read, start, line, key):
    config = read(f"{start}[web]\n{line}")
    assert (config.web, config.faults) == (Web(key=key), ())


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    "text",
    [
        '[web]\nkey = "s3cret-word"',
        '[web]\nkey = "s3cret-word-été"',
        '[web]\nkey = "s3cret-long-word "',
        '[web]\nkey = "s3cret-long\\nword"',
        '[web]\nkey = "s3cret-long-word',
        '[web]\nkey = "s3cret-long-word",',
        '[web]\nkey: "s3cret-long-word"',
        "[web]\nkey = s3cret-long-word#1",
        '[web]\nkey = ["s3cret-long-word"]',
        '[web]\nkye = "s3cret-long-word"',
        '[web]\ntoken = "s3cret-long-word"',
        "[web]\ns3cret-long=word",
        'web.key = "s3cret-long-word",',
        'key = "s3cret-long-word"',
        '[pins]\nkey = "s3cret-long-word"',
    ],
)
def test_a_doubtful_key_is_neither_used_nor_shown(read, start, text):
    config = read(start + text)
    assert (config.web.key, len(config.faults)) == ("", 1)
    assert "s3cret" not in repr(config)


def test_a_short_key_is_told_its_least_length_and_the_page_stays_on(read):
    config = read('[web]\nenabled = true\nkey = "short"')
    assert config.web == Web(enabled=True)
    assert "line 3: key can't be that. It needs 12 or more characters" in config.faults[0]


def test_printing_a_config_hides_the_key(read):
    config = read('[web]\nkey = "s3cret-long-word"')
    assert config.web.key == "s3cret-long-word"
    assert "s3cret" not in f"{config} {config!r}"
