import pytest

from companion.config import Config, Wifi

HOME = '[wifi]\nname = "Home"\n'
# The second makes the file invalid TOML, which is then read a line at a time.
STARTS = ["", "language = fr\n"]


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('"FRITZ!Box 7590"', "FRITZ!Box 7590"),
        ('" edge "', " edge "),
        ('"Anna’s Wi–Fi² #1"', "Anna’s Wi–Fi² #1"),
        ("“Anna’s Wi–Fi”  # at home", "Anna’s Wi–Fi"),
        ("\u2018Home’", "Home"),
        ("\u2018Anna’s Wi–Fi’  # Anna’s", "Anna’s Wi–Fi"),
        ('\u201aAnna\'s "a\\b" #1\u2018', 'Anna\'s "a\\b" #1'),
        ("'Home’", "Home"),
        ("\u2039Home\u203a", "Home"),
        ("«\u00a0Chez Zoé\u00a0»", "Chez Zoé"),
        ('"Café “Zoé”"', "Café “Zoé”"),
        ("'a\"b\\c; $(x)'", 'a"b\\c; $(x)'),
        ('"' + "é" * 16 + '"', "é" * 16),
    ],
)
def test_a_networks_name_is_kept_letter_for_letter(read, start, written, name):
    config = read(f'{start}[wifi]\nname = {written}\npassword = " Pass #word "\ncountry = "fr"')
    assert (config.wifi, config.faults) == (Wifi(name, " Pass #word ", "FR"), ())


@pytest.mark.parametrize("password", ["x" * 8, "x" * 63, "aB" * 32, "00000001"])
def test_wpa2s_passwords_are_accepted(read, password):
    assert read(f'{HOME}password = "{password}"').wifi.password == password


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    "line",
    [
        'password = "s3cret7"',
        'password = "s3cret' + "x" * 58 + '"',
        'password = "s3cret-été"',
        'password = "s3cret\\tabcd"',
        'password = "s3cret\\path"',
        'password = "s3cret-word',
        "password = s3cret-word#1",
        "password = 1_234_567_890",
        'password = ["s3cret-word"]',
        'password: "s3cret-word"',
        'pasword = "s3cret-word"',
        "pasword: s3cret-word",
        'psk = "s3cret-word"',
        'country = "s3cret-word"',
        "s3cret-word",
        "s3cret=word",
        '[web]\npassword = "s3cret-word"',
        '[web]\nhost = """\npassword = "s3cret-word"\n"""',
    ],
)
def test_a_doubtful_password_is_neither_used_nor_shown(read, start, line):
    config = read(start + HOME + line)
    assert config.wifi == Wifi()
    assert "needs both a name and a password" in config.faults[-1]
    assert len(config.faults) == 2
    assert "s3cret" not in repr(config)


@pytest.mark.parametrize("name", ["x" * 33, "é" * 17, "a\\nb", "a\\u0000"])
def test_a_name_that_no_network_has_is_refused(read, name):
    config = read(f'[wifi]\nname = "{name}"\npassword = "s3cret-word"')
    assert config.wifi == Wifi()
    assert "line 2: name can't be that." in config.faults[0]


def test_printing_a_config_hides_the_password(read):
    config = read(f'{HOME}password = "s3cret-word"')
    assert config.wifi.password == "s3cret-word"
    assert "s3cret" not in f"{config} {config!r}"


def test_a_name_and_a_password_that_were_both_emptied_are_no_fault(read):
    assert read('[wifi]\nname = ""\npassword = ""') == Config()


def test_a_password_may_have_curly_single_quotes_round_it(read):
    assert read(f"{HOME}password = \u2018it's #1 here’").wifi.password == "it's #1 here"


@pytest.mark.parametrize(
    ("country", "advice"),
    [("UK", 'Did you mean "GB"?'), ("en", '"GB"'), ("XX", "two letters"), ("", "two letters")],
)
def test_a_code_that_no_country_has_is_refused_and_costs_nothing_else(read, country, advice):
    config = read(f'{HOME}password = "s3cret-word"\ncountry = "{country}"')
    assert config.wifi == Wifi("Home", "s3cret-word")
    (fault,) = config.faults
    assert advice in fault


def test_a_country_can_be_set_alone(read):
    config = read("[wifi]\ncountry = de")
    assert (config.wifi, config.faults) == (Wifi(country="DE"), ())


@pytest.mark.parametrize("key", ["name", "password"])
@pytest.mark.parametrize("letter", "btnfr")
def test_a_backslash_that_toml_takes_for_an_escape_is_named(read, key, letter):
    assert "backslash" in read(f'[wifi]\n{key} = "my\\{letter}able123"').faults[0]
