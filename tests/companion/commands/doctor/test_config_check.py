def test_a_fault_in_the_config_is_shown_with_its_line(pi):
    pi.build('\nlangauge = "fr"')
    assert pi.doctor() == 1
    assert "companion.toml, line 2: unknown key langauge. Did you mean language?" in pi.said


def test_no_file_is_no_fault(pi):
    (pi.root / "boot/firmware/companion.toml").unlink()
    assert pi.doctor() == 0
    assert "No file, so the defaults hold" in pi.said


def test_a_named_file_is_the_one_checked(pi):
    assert pi.doctor(config=pi.root / "mine.toml") == 1
    assert "/mine.toml does not exist" in pi.said


def test_a_file_that_another_hides_is_pointed_out(pi):
    pi.put("etc/companion.toml")
    assert pi.doctor() == 0
    assert "/etc/companion.toml is not read" in pi.said


def test_a_file_that_the_service_may_not_read_is_a_fault(pi):
    (pi.root / "boot/firmware/companion.toml").chmod(0o600)
    assert pi.doctor() == 1
    assert "`sudo chmod a+r /boot/firmware/companion.toml`" in pi.said


def test_a_port_that_the_service_may_not_open_is_a_fault(pi):
    pi.build("[web]\nenabled = true\nport = 80")
    assert pi.doctor() == 1
    assert "may not open port 80" in pi.said


def test_a_misnamed_file_is_a_fault_even_with_no_config_beside_it(pi):
    config = pi.root / "boot/firmware/companion.toml"
    config.rename(f"{config}.rtf")
    assert pi.doctor() == 1
    assert "companion.toml.rtf is not read" in pi.said
