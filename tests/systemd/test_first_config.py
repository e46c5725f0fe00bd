import pytest

from companion.config import load_config
from firmware.panels import PANELS
from systemd.first_config import main


@pytest.fixture
def folders(tmp_path):
    folders = [tmp_path / "boot", tmp_path / "etc"]
    for folder in folders:
        folder.mkdir()
    return folders


@pytest.mark.parametrize("name", [None, *PANELS])
def test_a_first_install_writes_a_config_for_its_panel_and_names_the_bus(folders, capsys, name):
    main(str(folders[0]), name, folders)
    panel, path = PANELS[name or "keys"], folders[0] / "companion.toml"
    config = load_config(path)
    assert (config.panel, list(config.faults)) == (panel, [])
    assert capsys.readouterr().out.split()[:2] == [str(path), panel.display.bus]


@pytest.mark.parametrize(
    ("text", "parts"), [("", "i2c pwm"), ("sound = false", "i2c"), ("[pins]\nbuzzer = 18", "i2c")]
)
def test_pwm_is_asked_for_only_for_a_buzzer_on_its_pin(folders, capsys, text, parts):
    (folders[0] / "companion.toml").write_text(text)
    main(str(folders[0]), None, folders)
    assert capsys.readouterr().out.splitlines()[1] == parts


@pytest.mark.parametrize(
    "file", ["boot/companion.toml", "boot/companion.toml.txt", "etc/companion.toml"]
)
def test_the_owners_config_is_obeyed_and_never_changed_or_hidden(tmp_path, folders, capsys, file):
    path, text = tmp_path / file, 'panel = "waveshare-oled-hat"\n'
    path.write_text(text)
    main(str(folders[0]), None, folders)
    assert capsys.readouterr().out.startswith(f"{path}\nspi")
    with pytest.raises(SystemExit, match='Write panel = "die" in it'):
        main(str(folders[0]), "die", folders)
    assert list(tmp_path.glob("*/*")) == [path]
    assert path.read_text() == text


def test_a_fault_in_the_config_is_a_warning(folders, capsys):
    (folders[0] / "companion.toml").write_text('langage = "fr"\n')
    main(str(folders[0]), None, folders)
    said = capsys.readouterr()
    assert "langage" in said.err
    assert "\ni2c" in said.out
