import pytest

from systemd.boot_config import edit, main

STOCK = b"#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm4]\notg_mode=1\n"
FAST, PWM = "dtparam=i2c_arm_baudrate=400000", "dtoverlay=pwm,pin=12,func=4"


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "config.txt"
    path.write_bytes(STOCK)
    return path


def settings(path):
    return [line for line in path.read_text().splitlines() if line and not line.startswith("#")]


@pytest.mark.parametrize(
    ("bus", "lines"),
    [
        ("i2c", ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]),
        ("spi", ["dtparam=spi=on"]),
    ],
)
def test_the_bus_is_switched_on_for_every_model(config, bus, lines):
    edit(config, bus)
    assert settings(config) == ["dtparam=audio=on", "[cm4]", "otg_mode=1", "[all]", *lines]


def test_a_second_run_changes_nothing_and_says_nothing(config, capsys):
    main(str(config), "i2c")
    assert "companion-backup-1" in capsys.readouterr().out
    files = {path: path.read_bytes() for path in config.parent.iterdir()}
    main(str(config), "i2c")
    assert capsys.readouterr().out == ""
    assert {path: path.read_bytes() for path in config.parent.iterdir()} == files


def test_each_edit_is_backed_up_and_no_backup_is_overwritten(config):
    first = edit(config, "i2c")
    with_i2c = config.read_bytes()
    second = edit(config, "spi")
    assert (first.read_bytes(), second.read_bytes()) == (STOCK, with_i2c)
    assert "dtparam=i2c_arm=on" not in settings(config)


@pytest.mark.parametrize(
    "original",
    [
        STOCK,
        b"",
        STOCK.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + STOCK,
        b"# caf\xe9\x85\n" + STOCK,
    ],
)
def test_uninstalling_gives_back_every_byte(config, original):
    config.write_bytes(original)
    edit(config, "i2c", "pwm")
    assert config.read_bytes().startswith(original)
    assert edit(config, "i2c", "pwm") is None
    edit(config)
    assert config.read_bytes() == original


def test_a_last_line_with_no_newline_stays_a_line(config):
    config.write_bytes(b"otg_mode=1")
    edit(config, "spi")
    assert settings(config) == ["otg_mode=1", "[all]", "dtparam=spi=on"]


def test_the_owners_later_lines_still_win_and_still_apply_to_every_model(config):
    slower = "dtparam=i2c_arm_baudrate=100000"
    edit(config, "i2c")
    config.write_text(f"{config.read_text()}{slower}\n")
    assert edit(config, "i2c") is None
    edit(config)
    assert settings(config)[-2:] == ["[all]", slower]


def test_a_half_deleted_block_never_swallows_the_owners_lines(config):
    edit(config, "i2c")
    config.write_text(config.read_text().replace("# END companion", "gpu_mem=16"))
    for parts in (["i2c"], ["i2c", "pwm"], []):
        edit(config, *parts)
        assert "gpu_mem=16" in settings(config)


def test_a_file_that_cannot_be_written_is_named_and_left_whole(config):
    (config.parent / "config.txt.new").symlink_to("/dev/full")
    with pytest.raises(SystemExit, match=r"config\.txt: No space left"):
        main(str(config), "i2c")
    assert config.read_bytes() == STOCK


@pytest.mark.parametrize(
    "line",
    [
        "dtparam=i2c_arm_baudrate=100000",
        "  dtparam=i2c_arm=on,i2c_arm_baudrate=100000 # long wires\r",
        "dtparam=i2c_baudrate=100000",
        "dtparam=i2c1_baudrate=50000\ndtparam=i2c1_baudrate=100000",
        "[pi4]\ndtparam=i2c_arm_baudrate=100000",
        "include extra.txt",
    ],
)
@pytest.mark.parametrize("installed_before", [False, True])
def test_the_owners_speed_is_kept_and_named(config, capsys, line, installed_before):
    config.with_name("extra.txt").write_text("include extra.txt\ndtparam=i2c_arm_baudrate=100000")
    if installed_before:
        edit(config, "i2c")
    config.write_bytes(f"{line}\n".encode() + config.read_bytes())
    main(str(config), "i2c")
    assert settings(config)[-2:] == ["[all]", "dtparam=i2c_arm=on"]
    assert "Kept your I2C speed of 100000 Hz" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line",
    [
        "#dtparam=i2c_arm_baudrate=100000",
        "[none]\ndtparam=i2c_arm_baudrate=100000",
        "dtparam=i2c_vc_baudrate=100000",
        "include missing.txt",
    ],
)
def test_a_line_that_sets_no_speed_for_this_bus_leaves_it_fast(config, capsys, line):
    config.write_text(line)
    main(str(config), "i2c")
    assert (settings(config)[-1], capsys.readouterr().err) == (FAST, "")


@pytest.mark.parametrize(
    ("line", "added"),
    [
        ("dtparam=audio=off", [PWM]),
        ("dtoverlay=gpio-fan,gpiopin=14,temp=120000", [PWM]),
        ("dtparam=audio=on", ["[pi0]", PWM, "[pi400]", PWM, "[pi5]", PWM, "[all]"]),
        ("dtoverlay=pwm-2chan", []),
        ("dtoverlay=audremap,pins_18_19", []),
        ("dtoverlay=gpio-fan,gpiopin=12,temp=60000", []),
        ("gpio=4,12=op,dl", []),
    ],
)
def test_pwm_is_switched_on_only_where_nothing_else_uses_it_or_its_pin(config, line, added):
    config.write_text(line)
    edit(config, "spi", "pwm")
    assert settings(config) == [line, "[all]", "dtparam=spi=on", *added]
    edit(config, "spi")
    assert settings(config) == [line, "[all]", "dtparam=spi=on"]
