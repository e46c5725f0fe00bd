import textwrap

import pytest

from companion.config import load_config


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a config, and load it. Faults lose the folder's name."""

    def read(content, **options):
        path = tmp_path / "companion.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        config = load_config(path, **options)
        faults = tuple(fault.replace(f"{tmp_path}/", "") for fault in config.faults)
        # The self-test shows each on one screen, to someone who has no terminal.
        for fault in faults:
            assert len(textwrap.wrap(fault, 26)) <= 6, fault
            assert fault.isprintable()
        return config._replace(path=None, faults=faults)

    return read
