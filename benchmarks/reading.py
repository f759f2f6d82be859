"""Large files, the example site and the engines."""

import os
import shutil
import time
from functools import partial

import gnubg
import xg_writer
from helpers import CORPUS, ROOT, Site, program, read
from playwright.sync_api import sync_playwright

from benchmarks.inputs import chess_games
from benchmarks.measure import BASELINE, PYTHON, SITEGEN, baseline, cold_build, cost, median

_GAMES = 2953
_READ = {
    "python-chess read_game": "import chess.pgn\nfile = open('games.pgn')\n"
    "print(len(list(iter(lambda: chess.pgn.read_game(file), None))))",
    "sitegen.read": "import pathlib, sitegen\nprint(len(sitegen.read(pathlib.Path('games.pgn'), problems=[])))",
}


def long_match(folder):
    match = gnubg.self_play(folder / "match.mat", seed=1, length=25)
    done = median(lambda: cost(*SITEGEN, "convert", match, "--to", "nactation", memory=True))
    games = len(done.printed.splitlines())
    yield f"25 points, {games} games, read and nactated in {done.wall:.2f} s, {done.megabytes:.0f} MB"


def xg_match(folder):
    match = CORPUS / "backgammon" / "xg" / "paris-7pt.xg"
    if not match.exists():
        records, _ = read("backgammon", gnubg.self_play(folder / "match.mat", seed=1, length=7))
        match = folder / "match.xg"
        match.write_bytes(xg_writer.match_file(records, candidates=10))
    code = "import pathlib, sys, sitegen\nprint(len(sitegen.read(pathlib.Path(sys.argv[1]))))"
    done = median(lambda: cost(*PYTHON, "-c", code, match, memory=True))
    games = int(done.printed)
    yield f"{match.name}, {games} games, read in {done.wall:.2f} s ({done.cpu:.2f} s CPU), {done.megabytes:.0f} MB"


def large_pgn(folder):
    (folder / "games.pgn").write_text("".join(chess_games(_GAMES)))
    rounds = [[cost(*PYTHON, "-c", code, cwd=folder, memory=True) for code in _READ.values()] for _ in range(3)]
    costs = sorted(rounds, key=lambda pair: pair[1].cpu / pair[0].cpu)[1]
    for name, done in zip(_READ, costs, strict=True):
        yield f"{name}: {int(done.printed):,} games in {done.cpu:.1f} s CPU, {done.megabytes:.0f} MB"
    yield f"{costs[1].cpu / costs[0].cpu:.1f} times the time"


def large_archive(folder):
    games = "".join(chess_games(_GAMES))
    site = Site(folder / "site").add({"index.md": "---\narchive: '*.pgn'\n---\n", "games.pgn": games})
    before = cold_build(site.folder, memory=True, checkout=baseline(folder))
    done = cold_build(site.folder, memory=True)
    sizes = [file.stat().st_size for file in site.output.rglob("*") if file.is_file()]
    yield f"{_GAMES:,} games in {done.wall:.0f} s, {done.megabytes:.0f} MB"
    yield f"{done.wall / before.wall:.2f} times the time of {BASELINE}, and {done.cpu / before.cpu:.2f} times its CPU"
    yield f"{len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB on disk"
    pieces = [file.stat().st_size for file in site.output.glob("openings/explorer.*/*")]
    yield f"the explorer has {len(pieces):,} files, the largest of {max(pieces) / 1e3:.0f} kB"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        began = time.perf_counter()
        page.goto((site.output / "index.html").as_uri())
        box = page.locator("form input").first
        box.wait_for()
        ready, rows = time.perf_counter(), page.locator("tbody").first.inner_text()
        box.fill("ov")
        page.wait_for_function("rows => document.querySelector('tbody').innerText != rows", arg=rows)
        filtered = time.perf_counter()
    yield f"in Chromium the index is ready in {ready - began:.2f} s, and filters in {filtered - ready:.2f} s"


def example_site(folder):
    site = Site(folder / "site")
    shutil.copytree(ROOT / "content", site.folder / "content", dirs_exist_ok=True)
    shutil.copy(ROOT / "sitegen.toml", site.folder)
    release = baseline(folder)  # which builds its own example site, since it cannot read the new pages
    rounds = [(cold_build(release, checkout=release), cold_build(site.folder)) for _ in range(5)]
    before, done = sorted(rounds, key=lambda pair: pair[1].wall / pair[0].wall)[2]
    memory = cold_build(site.folder, memory=True).megabytes
    pages, pictures = (len(list(site.output.rglob(pattern))) for pattern in ("*.html", "*.png"))
    pictures_before = len(list(release.glob("output/**/*.png")))
    yield f"{pages} pages and {pictures} PNGs in {done.wall:.1f} s, {memory:.0f} MB"
    yield f"{BASELINE} builds its own, with {pictures_before} PNGs, in {before.wall:.1f} s"
    wall, cpu = (ratio * pictures_before / pictures for ratio in (done.wall / before.wall, done.cpu / before.cpu))
    yield f"for each picture, {wall:.2f} times its time and {cpu:.2f} times its CPU"


def engines(folder):
    (folder / "game.pgn").write_text(next(game for game in chess_games(200) if "40." in game and "42." not in game))
    match = gnubg.self_play(folder / "match.mat", seed=2, length=7, noise=0.04)
    for name, file, engine in (
        ("a 40-move game", folder / "game.pgn", "stockfish"),
        ("a 7-point match", match, "gnubg"),
        ("a 7-point match", match, "bgsage"),
    ):
        command = (*SITEGEN, "convert", file, "--to", "markdown", "--analyse", "--engine", engine)
        cores = os.sched_getaffinity(0)
        shared, alone = cost(*command), cost(*command, preexec_fn=partial(os.sched_setaffinity, 0, [min(cores)]))
        drafts = "the same draft" if shared.printed == alone.printed else "THE DRAFTS DIFFER"
        yield (
            f"{name} with {engine}: {shared.wall:.1f} s on {len(cores)} cores, {alone.wall:.1f} s on one, "
            f"{alone.wall / shared.wall:.2f}x; {drafts}"
        )
