"""A build in CI: the sources, the cache and the output arrive in a new folder, under new file times."""

import filecmp
import shutil
import time

from helpers import ROOT, Site

from benchmarks.inputs import chess_site, plain_page
from benchmarks.measure import SITEGEN, cold_build, cost
from benchmarks.photos import gallery_site

_ROUNDS = 3


def _example_site(folder):
    shutil.copytree(ROOT / "content", folder / "content")
    shutil.copy(ROOT / "sitegen.toml", folder)
    return folder


def _plain_site(folder):
    return Site(folder).add({f"page-{number}.md": plain_page(number) for number in range(1000)}).folder


_SITES = {
    "the example site": _example_site,
    "200 games": lambda folder: chess_site(folder, 200),
    "20 photos": lambda folder: gallery_site(folder, 20),
    "1,000 plain pages": _plain_site,
}


def _restored_build(site, folder, new_post=False):
    shutil.copytree(site, folder, copy_function=shutil.copyfile)
    if new_post:
        Site(folder).write("news.md", plain_page(0).replace("title:", "date: 2020-01-02\ntitle:"))
    time.sleep(0.1)  # as CI has other steps between
    spent = cost(*SITEGEN, "build", folder)
    if not new_post:
        names = [file.relative_to(site) for file in site.glob("output/**/*") if file.is_file()]
        assert filecmp.cmpfiles(site, folder, names, shallow=False)[0] == names
    return spent


def _round(site, folder):
    return cold_build(site), _restored_build(site, folder / "same"), _restored_build(site, folder / "more", True)


def restored_build(folder):
    for number, (name, make) in enumerate(_SITES.items()):
        site = make(folder / f"site-{number}")
        rounds = [_round(site, folder / f"run-{number}-{each}") for each in range(_ROUNDS)]
        cold, same, more = sorted(rounds, key=lambda costs: costs[1].wall / costs[0].wall)[_ROUNDS // 2]
        yield (
            f"{name}: cold {cold.wall:.2f} s, restored {same.wall:.2f} s, "
            f"{same.wall / cold.wall:.0%} ({same.cpu / cold.cpu:.0%} of the CPU time); "
            f"with a new post {more.wall / cold.wall:.0%} ({more.cpu / cold.cpu:.0%})"
        )
