"""A site written for the first release. Later ones must build it to the same addresses, anchors and moves.

Add to `site/` and `expected.json`, but never change or remove what is there.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import Site, cli, snapshot

from sitegen.blocks.fence import fence_types, known_keys
from sitegen.content import pages, settings

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    site = Site(shutil.copytree(HERE / "site", tmp_path_factory.mktemp("frozen") / "site"))
    site.build()
    return site


def test_it_uses_every_key():
    text = b"\n".join(snapshot(HERE / "site").values()).decode()
    keys = {*settings.KEYS, *pages.KEYS, *(key for kind in fence_types().values() for key in known_keys(kind))}
    assert keys <= set(re.findall(r"(?m)^\[*(\w+)(?::| =|[\].])", text))
    assert fence_types().keys() <= set(re.findall("```(.+)", text))


def test_its_addresses(frozen):
    assert set(EXPECTED["files"]) <= snapshot(frozen.output).keys()
    assert not (frozen.output / "draft").exists()


@pytest.mark.parametrize("address", EXPECTED["anchors"])
def test_its_anchors(frozen, address):
    assert set(EXPECTED["anchors"][address].split()) <= set(re.findall(r' id="([^"]+)"', frozen.html(address)))


@pytest.mark.parametrize("page", EXPECTED["moves"])
def test_its_moves(frozen, page):
    games = json.loads(cli("convert", frozen.folder / "content" / page, "--to", "json").stdout)["games"]
    read = {game["id"]: [*(ply["move"] for ply in game["plies"]), game["end"]] for game in games}
    assert {name: read[name] for name in EXPECTED["moves"][page]} == EXPECTED["moves"][page]


def test_its_template(frozen):
    filled = "<p>../lessons/ https://example.org/frozen/variables/ Newest Never change calm 2020-01-01 1 January 2020"
    assert filled in frozen.html("variables")


def test_a_first_format_manifest_is_obeyed(site):
    site.output.mkdir()
    for name in ("stale.html", "CNAME"):
        (site.output / name).write_text("old")
    (site.output / ".sitegen-manifest.json").write_text('{"format": 1, "files": ["stale.html"]}')
    site.page("Text")
    assert [(site.output / name).exists() for name in ("stale.html", "CNAME")] == [False, True]
