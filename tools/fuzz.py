"""Fuzzes our parsers with atheris, then whole pages: `make fuzz SECONDS=60` gives each that long.

Only messages for the author may come out. The tests run the same targets on a few seeded mutations, without atheris.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

import fuzz_pages

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
BOARD = " +13-14-15-16-17-18------19-20-21-22-23-24-+\n +12-11-10--9--8--7-------6--5--4--3--2--1-+\n"
SEEDS = {
    "fences": [
        "---\ntitle: T\ndate: 2020-01-02\ntags: [a]\nchess:\n  print: long\n---\n"
        "{move}`e4` {fig}`d` {moves}`game` 8/5*\n"
        "- ```chess\n  range: 1-2\n  start: e4\n  1. e4 e5\n  > Or {alt}`1... c5`.\n  ```\n"
        "```chess-diagram\nid: d\nfrom: game\narrows: g1-f3 red\nhighlight: e-file\nshow: both\nNf3\n```\n",
        '+++\ntitle = "T"\n+++\n```backgammon-quiz\nroll: 31\ncube: 2 top\nscore: 1-2\nlength: 5\n'
        "- [x] 8/5 6/5\n> Yes\n"
        "- [ ] 31S\n```\n```xgid\ncolors: frame #123\narrows: bar/20\nhighlight: 7-12\n```\n```csv\na;b\n1;2\n```\n",
    ],
    "pgn": [
        '[White "A"]\n[Result "1-0"]\n\n{[%evp 0,2,1,2,3]} '
        "1. e4!? {a [%cal Ga1a2] [%eval 0.1]} (1. d4 $14 d5 (1... --))\n"
        "e5 2. ♘f3 Nc6 ± 3. Bf1-c4 Bc5 4. 0-0 (=) 1-0",
        '[FEN "1k6/3P4/8/8/8/8/8/RK5R w HA - 0 1"]\n[Variant "Chess960"]\n1. d8=Q+ Kb7 2. O-O *',
        "1. P-K4 P-K4 2. Kt-KB3 Kt-QB3 3. B-B4 B-B4 4. Castles P-Q3 5. BxP ch KxB",
    ],
    "nactation": [
        "21$-65R-52P-21D-21$-41H-52U-63O-62H-41@-33B-53P-54O-64P-65R-63O-31R-64K-43-65S-62^-66O-55B-54I-C-P",
        "-31P = 8/5 6/5 ?! {[%eval 0.1]}\n> Note\n66O_-21*D*-C-Beaver-43(24/20 13/10)-53 d[S P11] 31k",
        "XGID=-BBBBBB------------bbbbbb-:0:0:1:00:0:0:0:0:10 650-=-+-623-Resigns(1)",
    ],
    "match": [
        '; [Event "E"]\n 3 point match\n Game 1\n A : 0      B : 0\n  1) 31: 8/5 6/5        64: 24/14\n'
        "  2)  Doubles => 2        Takes\n"
        "  3) 11: Illegal play (3;0;1;0;1;A;B;0;0;0;1;0;0;-1;0;0;0;2;4;0;2;0;0;-1;-5;5;"
        "0;0;0;-3;0;-5;0;0;0;0;2;0;3;2;) 21: ????\n      Wins 2 points\n Game 2\n A : 2      B : 0\n  1) 42:\n",
        "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:1]PW[A]PB[B]RE[W+1R];PL[W]AE[a:y]AW[h][f][x]AB[a][s];CV[2];CP[b]\n"
        ";W[31hefe]BM[1]C[c]A[0][hefe E ver 3 0.5 0.1 0.0 0.1 0.0 0.2 2C][xuut E ver 3 0.5 0.1 0.0 0.1 0.0 0.1 0C]"
        ";B[double];W[take])",
    ],
    "ids": [
        XGID,
        "4HPwATDgc/ABMA:cInlAAAAAAAE",
        "bar:1 24:2 6:5 off:2 / 13:5",
        "Kg1 e4 / Kg8",
        "8/8/8/8/8/8/8/K6k w - - 0 1",
    ],
    "clipboard": [
        f"{XGID}\nX:A   O:B\n{BOARD}Pip count  X: 167  O: 167 X-O\n 1. 4-ply  8/5 6/5  eq:+0,220\n"
        "  Player: 55.10% (G:17.00% B:0.80%)\n 2. 3-ply  24/20  eq:-0.1 (-0.3)\nComment\neXtreme Gammon Version: 2",
        f"{XGID.replace(':31:', ':00:')}\n{BOARD}Analyzed in 4-ply\nP: 61.38% (G:24.55% B:1.88%)\n"
        "O: 38.62% (G:13.14% B:0.46%)\n"
        "C: N=+0.365, D=+0.791\n No: +0.580 (-0.109)\n D/T: +0.689\n D/P: +1.000 (+0.311)\nBest: D / T\n",
    ],
}
TARGETS = list(SEEDS)


def exercise(target, text):
    """Reads, renders and writes `text`. Returns whether it had no errors; raises whatever should not come out."""
    from sitegen.blocks.data import block_data
    from sitegen.blocks.fence import GAME, Fence, FenceType
    from sitegen.blocks.standalone import read_diagram
    from sitegen.games.registry import games
    from sitegen.layout.fence import lay_out_fence
    from sitegen.layout.nodes import Prose
    from sitegen.problems import Problems
    from sitegen.render.page_games import PageGames
    from sitegen.source import Source, decode
    from sitegen.words import Words

    problems = Problems()
    page_games = PageGames(problems, Words())
    with problems.caught():
        source = Source(decode(text.encode(errors="replace"), "input"), recorded=target in ("pgn", "match"))
        if target == "fences":
            page_games = _page(source, problems)
        elif target == "ids":
            list(page_games.html(lay_out_fence(read_diagram(source.text, None, {}, problems))))
        else:
            layout = page_games.add(
                Fence(FenceType(games()["chess" if target == "pgn" else "backgammon"], GAME), source, source.at())
            )
            assert all(isinstance(fragment, str | Prose) for fragment in page_games.html(layout))
            list(page_games.plain(layout))
        page_games.page_data()
        page_games.card()
        for block in page_games.blocks:
            block_data(block)
            for write in block.game.writers().values():
                write([block.record], Problems())
    assert all(map(str, problems))
    return not problems.failed()


def _page(source, problems):
    from sitegen.blocks.includes import Folder
    from sitegen.content.dates import parse_date
    from sitegen.content.pages import front_matter, page_defaults
    from sitegen.markdown.page import PageDocument, RenderContext
    from sitegen.render.page_games import PageGames
    from sitegen.words import Words

    fields, body = front_matter(source, problems)
    fields.parsed("date", lambda text: parse_date(text, ""), None)
    folder = Folder(Path(__file__).parent, Path(__file__).parent)
    page_games = PageGames(problems, Words(), (page_defaults(fields)[0],), folder)
    PageDocument(
        body, RenderContext(page_games, folder, Words(), lambda url, where: where() and url, False)
    ).plain_html(str)
    return page_games


def mangled(chance, text):
    """A few small slips, as a typist or a bad copy would make."""
    for _ in range(chance.randint(0, 3)):
        at, size, other = chance.randrange(len(text) + 1), chance.randint(0, 4), chance.randrange(len(text) + 1)
        text = (
            text[:at]
            + chance.choice(["", text[other : other + size], chance.choice("019/*-(){}[]\n:²٣é")])
            + text[at + size :]
        )
    return text


def _fuzz(target, seconds, folder):
    import atheris

    with atheris.instrument_imports(include=["sitegen"]):
        for seed in SEEDS[target]:
            exercise(target, seed)
    for number, seed in enumerate(SEEDS[target]):
        Path(folder, str(number)).write_text(seed, "utf-8")
    flags = [f"-max_total_time={seconds}", "-max_len=1500", "-timeout=10", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], folder, *flags], lambda data: exercise(target, data.decode(errors="ignore")))
    atheris.Fuzz()


def _fuzz_pages(seconds):
    """Pages are put together at random, without atheris. Prints each distinct fault, and returns their number."""
    faults, count, first_seed = set(), 0, random.randrange(10**9)
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        files = fuzz_pages.random_site(random.Random(first_seed + count), mangled)
        try:
            fuzz_pages.exercise(files, draws=count % 10 == 0)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:2]
            if place not in faults:
                faults.add(place)
                print(f"Seed {first_seed + count}: {files['p.md']!r}", traceback.format_exc(-3), sep="\n", flush=True)
        count += 1
    print(f"{count} pages, {len(faults)} faults")
    return len(faults)


if __name__ == "__main__":
    os.environ["SITEGEN_TRACEBACK"] = "1"
    if sys.argv[1:2] == ["pages"]:
        sys.exit(_fuzz_pages(int(sys.argv[2])))
    if len(sys.argv) == 4:
        _fuzz(*sys.argv[1:])
    failed = []
    for name in TARGETS:
        with tempfile.TemporaryDirectory() as corpus:
            print(f"Fuzzing {name}", flush=True)
            if subprocess.run([sys.executable, __file__, name, (sys.argv[1:] or ["60"])[0], corpus]).returncode:
                failed.append(name)
    print("Fuzzing pages", flush=True)
    if _fuzz_pages(int((sys.argv[1:] or ["60"])[0])):
        failed.append("pages")
    sys.exit(f"Faults in: {', '.join(failed)}" if failed else 0)
