import pytest

from companion.config import Config, load_config
from companion.config.location import FOLDERS
from firmware.panels import DIE


@pytest.fixture
def folders(tmp_path):
    folders = [tmp_path / folder.relative_to("/") for folder in FOLDERS]
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    return folders


def test_with_no_file_the_defaults_hold(folders):
    assert load_config(None, folders) == Config()


def test_the_flag_beats_the_boot_partition_which_beats_etc(tmp_path, folders):
    for name in ("etc", "boot", "boot/firmware"):
        path = tmp_path / name / "companion.toml"
        path.write_text("")
        assert load_config(None, folders) == Config(path=path)
    (tmp_path / "mine").write_text('language = "de"')
    assert load_config(tmp_path / "mine", folders).language == "de"


def test_a_file_that_notepad_named_txt_is_read(folders):
    (folders[0] / "companion.toml.txt").write_text('panel = "die"')
    config = load_config(None, folders)
    assert (config.panel.name, config.faults) == ("die", ())


def test_a_txt_copy_beside_the_config_is_a_fault_so_that_edits_are_not_lost_unseen(folders):
    (folders[0] / "companion.toml").write_text('language = "fr"')
    (folders[0] / "companion.toml.txt").write_text('language = "de"')
    config = load_config(None, folders)
    assert config.language == "fr"
    assert "companion.toml.txt is not read" in config.faults[0]


def test_a_named_file_that_is_missing_is_a_fault(tmp_path):
    path = tmp_path / "box.toml"
    assert load_config(path).faults == (f"{path} does not exist. The defaults are used.",)
    (tmp_path / "box.toml.txt").touch()
    assert "but box.toml.txt does" in load_config(path).faults[0]


def test_a_link_to_nowhere_is_a_fault(folders):
    (folders[0] / "companion.toml").symlink_to("gone")
    assert "does not exist" in load_config(None, folders).faults[0]


@pytest.mark.parametrize("beside", [True, False])
@pytest.mark.parametrize(
    "name",
    [
        "companion.toml.rtf",
        "companion.toml.docx",
        "companion.toml.toml",
        "companion.toml.txt.txt",
        "companion.txt",
        "companion.rtf",
        "companion (1).toml",
        "companion 2.toml",
        "companion-1.toml",
        "companion - Copy.toml",
        "companion - Kopie (2).toml",
        "companion.toml - Copie.txt",
        "companion copy 2.toml",
        "companion (another copy).toml",
        "companion_copy.toml",
        "Copy of companion.toml",
        "Copie (2) de companion.toml",
        "compagnon.toml",
        "Companion.TOML",
    ],
)
def test_a_file_that_an_editor_misnamed_is_named_and_not_read(folders, name, beside):
    if beside:
        (folders[0] / "companion.toml").touch()
    (folders[0] / name).write_text('language = "de"')
    config = load_config(None, folders)
    assert config.language == "en"
    assert config.faults == (
        f"{folders[0] / name} is not read. Keep one file, in plain text, named companion.toml.",
    )


def test_it_is_also_named_beside_a_companion_toml_that_the_flag_gives(tmp_path):
    for name in ("companion.toml", "companion.toml.rtf"):
        (tmp_path / name).touch()
    assert "companion.toml.rtf is not read" in load_config(tmp_path / "companion.toml").faults[0]


def test_backups_and_other_files_are_no_fault(folders):
    for name in ("companion.toml", "companion.toml.bak", "companion.toml~", "._companion.toml"):
        (folders[0] / name).touch()
    for name in ("companion.example.toml", "companion-guide.txt", "companion"):
        (folders[0] / name).touch()
    for name in ("companion notes.txt", "companion.update.txt", "._companion - Copy.toml"):
        (folders[0] / name).touch()
    assert load_config(None, folders).faults == ()


def test_on_fat_the_config_itself_may_be_listed_in_capitals(folders, monkeypatch):
    (folders[0] / "companion.toml").touch()
    monkeypatch.setattr("os.listdir", lambda _: ["COMPANION.TOML"])
    assert load_config(None, folders[:1]).faults == ()


def test_with_no_file_the_panel_is_found(folders):
    assert load_config(None, folders, lambda: DIE).panel is DIE
    assert load_config(folders[0] / "missing", folders, lambda: DIE).panel is DIE
