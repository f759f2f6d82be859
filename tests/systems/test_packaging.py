"""What lets sitegen be installed and tested on other systems."""

import subprocess
import sys
import tomllib

import pytest
import rcssmin
import rjsmin
import yaml
from helpers import ROOT, cli, program
from packaging.requirements import Requirement
from PIL import Image

from sitegen.render.assets import SITE_ASSETS, site_asset


@pytest.mark.parametrize(
    ("system", "machine", "required"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True), ("linux", "aarch64", True)],
)
def test_isal_is_required_only_where_it_has_a_wheel(system, machine, required):
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (isal,) = [requirement for requirement in map(Requirement, dependencies) if requirement.name == "isal"]
    assert isal.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == required


def test_a_picture_has_the_same_pixels_without_isal(tmp_path):
    diagram = ["diagram", "Kg1 Nf3 / Kg8", "--game", "chess", "-o"]
    code = "import sys, sitegen.cli; sys.modules['isal'] = None; sys.exit(sitegen.cli.main(sys.argv[1:]))"
    subprocess.run([sys.executable, "-c", code, *diagram, tmp_path / "zlib.png"], check=True)
    cli(*diagram, tmp_path / "usual.png")
    with Image.open(tmp_path / "zlib.png") as by_zlib, Image.open(tmp_path / "usual.png") as usual:
        assert by_zlib.convert("RGB").tobytes() == usual.convert("RGB").tobytes()


def test_scripts_and_styles_are_the_same_from_the_minifiers_that_windows_gets(monkeypatch):
    """They have no wheels there, and with no compiler they install as plain Python."""
    usual = list(map(site_asset, SITE_ASSETS))
    monkeypatch.setattr(rcssmin, "cssmin", rcssmin._make_cssmin(python_only=True))
    monkeypatch.setattr(rjsmin, "jsmin", rjsmin._make_jsmin(python_only=True))
    assert list(map(site_asset, SITE_ASSETS)) == usual


def test_the_workflow_is_valid_and_covers_three_systems():
    workflow = ROOT / ".github/workflows/tests.yml"
    systems = yaml.safe_load(workflow.read_text("utf-8"))["jobs"]["test"]["strategy"]["matrix"]["os"]
    assert {system.partition("-")[0] for system in systems} == {"ubuntu", "macos", "windows"}
    subprocess.run([program("actionlint"), workflow], check=True)
