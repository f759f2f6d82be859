import sys

import pytest

from sitegen.extras import extra_hint


@pytest.mark.parametrize(
    ("marker", "command"),
    [
        ("pyvenv.cfg", "pip install"),
        ("uv-receipt.toml", 'uv pip install --python "{environment}"'),
        ("pipx_metadata.json", "pipx runpip sitegen-games install"),
    ],
)
def test_the_hint_for_an_extra_suits_the_way_that_sitegen_was_installed(tmp_path, monkeypatch, marker, command):
    environment = tmp_path / "sitegen-games"
    environment.mkdir()
    (environment / marker).touch()
    monkeypatch.setattr(sys, "prefix", str(environment))
    assert extra_hint("book") == f'install it with: {command.format(environment=environment)} "sitegen-games[book]"'
