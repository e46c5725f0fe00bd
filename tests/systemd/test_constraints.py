"""tests/appliance checks that the installer gets exactly these versions."""

import tomllib
from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).parents[2]
FROM_APT = {"cbor2", "pillow", "smbus2"}


def pins():
    lines = (CHECKOUT / "systemd/constraints.txt").read_text().splitlines()
    pairs = (line.split("==") for line in lines if not line.startswith("#"))
    return {canonicalize_name(name): pinned for name, pinned in pairs}


def from_pip(requirements):
    for needed in map(Requirement, requirements or ()):
        applies = not needed.marker or needed.marker.evaluate({"python_version": "3.11"})
        if applies and (name := canonicalize_name(needed.name)) not in FROM_APT:
            yield name, needed.specifier
            yield from from_pip(requires(name))


def test_all_that_pip_brings_to_a_pi_is_pinned_within_its_bounds():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    needs = list(from_pip(project["project"]["dependencies"] + project["build-system"]["requires"]))
    assert {name for name, _ in needs} == pins().keys()
    assert [name for name, bounds in needs if pins()[name] not in bounds] == []


def test_the_tests_run_on_the_pinned_versions():
    installed = {name: version(name) for name in pins()}
    assert installed == pins(), "Install with: pip install -c systemd/constraints.txt -e '.[dev]'"
