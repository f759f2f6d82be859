"""Ourselves against ourselves: more games, more workers, longer input, and nothing changed."""

import gc
import multiprocessing
import shutil
import time
import timeit

import mistune
from helpers import TERAO, Site, fence

import sitegen
from benchmarks.inputs import chess_games, chess_site, plain_page
from benchmarks.measure import SITEGEN, cold_build, cost, median
from benchmarks.shapes import SHAPES


def _times_of(output):
    return {file: file.stat().st_mtime_ns for file in output.rglob("*") if file.is_file()}


def rebuild_and_workers(folder):
    site = chess_site(folder / "site", 500)
    one, two = cold_build(site, "-j", 1), cold_build(site, "-j", 2)
    yield f"500 games: one worker {one.wall:.1f} s, two {two.wall:.1f} s, {one.wall / two.wall:.2f} times faster"
    before = _times_of(site / "output")
    again = median(lambda: cost(*SITEGEN, "build", site), 9)
    rewritten = len(_times_of(site / "output").items() - before.items())
    yield f"nothing changed: {again.wall:.2f} s, {two.wall / again.wall:.0f} times faster than cold"
    yield f"{rewritten} of {len(before):,} files rewritten"


def ten_times_the_games(folder):
    if shutil.disk_usage(folder).free < 25e9:
        yield "needs 25 GB of free disk"
        return
    few, many = (cold_build(chess_site(folder / str(count), count), memory=True) for count in (500, 5000))
    moves = [sum(1 for _ in folder.glob(f"{count}/output/*/boards/*.png")) for count in (500, 5000)]
    yield f"500 games, {moves[0]:,} moves: {few.wall:.0f} s, {few.megabytes:.0f} MB"
    yield f"5,000 games, {moves[1]:,} moves: {many.wall:.0f} s, {many.megabytes:.0f} MB"
    yield f"{many.wall / few.wall:.1f} times the time"


def _shuffle(moves):
    return "Nf3 Nf6 Ng1 Ng8 " * (moves // 2)


def _written_game(plies):
    """Two checkers that cannot enter against two closed boards, so that the game can be any length."""
    return "bar:1 6:2 5:2 4:2 3:2 2:2 1:4 / bar:1 6:2 5:2 4:2 3:2 2:2 1:4", "-".join(["21"] * plies)


def _inputs(size):
    """Each is usual at a size of 1."""
    position, fans = _written_game(50 * size)
    descriptive = "letters: descriptive\n" + "Kt-B3 Kt-B3 KKt-Kt1 KKt-Kt1 " * 20 * size
    return {
        "prose": plain_page(2).partition("\n\n")[2] * 10 * size,
        "chess moves": fence("chess", _shuffle(40 * size)),
        "chess variations": fence("chess", "1. e4 " + "(1. d4 d5 {A note.} (1... Nf6)) " * 30 * size),
        "references": fence("chess", _shuffle(40 * size)) + "{move}`1. Nf3` " * 20 * size,
        "descriptive search": fence("chess", descriptive),
        "backgammon turns": fence("backgammon", f"position: {position}\n{fans}"),
        "Nactation look-back": fence("backgammon", TERAO.replace("55B", "55@")) * size,
    }


def ten_times_the_input(folder):
    """Markdown to HTML, the least of several runs in turn."""
    markdown = mistune.create_markdown(plugins=[sitegen.mistune_plugin(problems=[])])

    def seconds(text):
        return timeit.timeit(lambda: markdown(text), timer=time.process_time, number=1)

    for (name, usual), large in zip(_inputs(1).items(), _inputs(10).values(), strict=True):
        small, big = map(min, zip(*[(seconds(usual), seconds(large)) for _ in range(25)], strict=True))
        yield f"{name}: {small * 1000:.0f} ms, and ten times as much {big * 1000:.0f} ms, {big / small:.1f} times"


def ten_times_each_shape(folder):
    """CPU time of a check, less that of the same shape at a size of 2. The sizes take turns, five times."""
    for name, shape in SHAPES.items():
        sizes = (2, shape.size, shape.size * 10)
        least, small, large = (Site(folder / f"{name}-{size}").add(shape.files(size)) for size in sizes)
        least.problems()  # for its imports
        rounds = [[_forked_check(site) for site in (least, small, large)] for _ in range(5)]
        # A busy machine only ever adds time, and would swamp the short runs.
        start_up, short_run, long_run = map(min, zip(*rounds, strict=True))
        few, many = (
            (seconds - start_up) * size / (size - 2) for seconds, size in ((short_run, sizes[1]), (long_run, sizes[2]))
        )
        yield f"{name}: {sizes[1]:,} in {few:.2f} s, {sizes[2]:,} in {many:.2f} s, {many / few:.1f} times"


def _forked_check(site):
    """In a process of its own, so that no run finds what another has kept."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(_check_seconds, (site,))


def _check_seconds(site):
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)  # as the command line does
    return timeit.timeit(site.problems, setup=gc.enable, timer=time.process_time, number=1)


def games_of_one_file(folder):
    files = {f"page-{page}.md": fence("chess", f"file: all.pgn\ngame: {page * 10 + 1}") for page in range(290)}
    site = Site(folder).add(files | {"all.pgn": "".join(chess_games(2953))})
    check = cost(*SITEGEN, "check", site.folder, "-j", 1)
    yield f"290 pages, each with one game of 2,953 in a file: {check.cpu:.1f} s of CPU"
