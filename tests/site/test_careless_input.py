"""Files as people save them, text that must stay text, and the limits."""

import os
import random
import re
import sys
from html.parser import HTMLParser
from xml.dom import minidom

import fuzz
import pytest
from helpers import SCHOLAR, Site, cli, cli_here, fence, needs_unix, snapshot

if sys.platform != "win32":
    import resource

FILES = {
    "sitegen.toml": 'title = "Café"\n\n[images]\nwidth = 200\n',
    "Café post.md": (
        '---\ntitle: "Réti"\ndate: 2020-03-14\ntags:\n  - one\n---\n# Opening\n\n'
        + fence("chess", 'file: Réti game.pgn\ncaption: "Quiet"\n\nat 1. Nf3\n> A note.')
        + fence("backgammon", "file: m.mat")
        + fence("backgammon", "players: Zoë, Bob\n\n31P-42: 8/4 6/4")
        + fence("chess-quiz", "- [x] e4\n- [ ] d4")
        + fence("csv", "file: t.csv")
    ),
    "Réti game.pgn": '[White "Réti"]\n\n1. Nf3 {Très bien} d5 *\n',
    "m.mat": " 1 point match\n\n Game 1\n Zoë : 0        Bob : 0\n  1) 31: 8/5 6/5        42: 8/4 6/4\n",
    "t.csv": "Name,Score\nZoë,1\n",
}
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: re.sub(" {2,}", "\t", text),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "no-break spaces": lambda text: re.sub(r"(?m)(?<=[:=]) (?!\d/)| (?=[ =\[\]])|^ ", "\xa0", text),
    "terminal colours": lambda text: text.replace("Zoë", "\x1b[1;32mZoë\x1b[0m"),
    "no last newline": str.rstrip,
    "smart quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text),
    "capitals": lambda text: re.sub(r"(?m)^(\[?[a-z]+)(?=:| =|\])", lambda key: key[0].title(), text),
    "tildes": lambda text: text.replace("```", "~~~"),
    "date in words": lambda text: text.replace("2020-03-14", "14 March 2020"),
    "date with dots": lambda text: text.replace("2020-03-14", "14.03.2020"),
    "decomposed accents": lambda text: text.replace("é", "e\u0301"),
}


def _made(site):
    site.build()
    return {path: data for path, data in snapshot(site.output).items() if "/" in path or path.endswith(".html")}


@pytest.fixture(scope="module")
def made_of_clean_files(tmp_path_factory):
    return _made(Site(tmp_path_factory.mktemp("clean")).add(FILES))


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_the_same_however_it_was_saved(site, made_of_clean_files, saving):
    site.add({path: SAVINGS[saving](text) for path, text in FILES.items()})
    assert _made(site) == made_of_clean_files


def test_editors_litter_is_ignored(site):
    site.build()
    before = snapshot(site.output)
    litter = ["a.md~", ".a.md.swp", "#a.md#", ".#a.md", "a.md.bak", "~$a.csv", ".DS_Store", "Thumbs.db", ".git/a.md"]
    site.add(dict.fromkeys(litter, b"\0")).build()
    assert snapshot(site.output) == before


NASTY = "</script><evil onx=1>'&amp;{{7*7}}*x*[l](javascript:x)`{move}``` ../../up"


class _Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.seen = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.seen |= {tag, *(name for name, _ in attributes), *(value[:11] for _, value in attributes if value)}


def test_text_from_game_files_stays_text(site):
    comment = NASTY.replace("}", "")
    tags = "".join(
        f'[{name} "{NASTY}"]\n' for name in ("Event", "Site", "Date", "Round", "White", "Black", "ECO", "Annotator")
    )
    site.write(
        "g.pgn",
        f"{tags}\n{{{comment}}} 1. e4 {{[%clk {comment[:24]}] {comment}\n\n```\n# h\n> q}} (1. d4 {{{comment}}}) *",
    )
    name = NASTY.replace(":", "")
    site.write(
        "m.mat", f'; [Event "{NASTY}"]\n; {NASTY}\n1 point match\nGame 1\n{name} : 0   {name} : 0\n 1) 31: 8/5 6/5\n'
    )
    site.write(
        "p.md",
        "---\ndate: 2020-01-01\n---\n"
        + fence("chess", "layout: table\nfile: g.pgn")
        + fence("backgammon", "file: m.mat"),
    )
    site.write("a.md", "---\narchive: [g.pgn, m.mat]\n---")
    for number, file in enumerate(("g.pgn", "m.mat")):
        site.write(f"draft{number}.md", cli_here("convert", site.folder / "content" / file, "--to", "markdown").stdout)
    site.build(base_url="https://example.org/")
    assert sorted(os.listdir(site.folder)) == [".sitegen-cache", "content", "output"]
    for path in site.output.rglob("*.html"):
        assert not _Tags(path.read_text()).seen & {"evil", "onx", "javascript:", "em", "blockquote"}, path
    for page in ("p", "draft0", "draft1"):
        assert "&lt;evil onx=1&gt;" in site.html(page)
        assert "7*7" in site.html(page)
    for path in [*site.output.rglob("*.svg"), *site.output.rglob("*.xml")]:
        assert not minidom.parse(str(path)).getElementsByTagName("evil")
    entry = minidom.parse(str(site.output / "feed.xml")).getElementsByTagName("content")[0].firstChild.data
    assert "evil" not in _Tags(entry).seen


@pytest.mark.parametrize(
    "text",
    [
        fence("chess", "file: ../../secret.pgn"),
        fence("chess", "file: link.pgn"),
        fence("csv", "file: linked/secret.pgn"),
        "---\nslug: ../../out\n---",
        "---\naliases: [../../out]\n---",
        "---\naliases: [.git/config.html]\n---",
        "---\ntemplate: ../../../secret.pgn\n---",
    ],
)
def test_nothing_leaves_the_site(site, tmp_path, text):
    (tmp_path / "secret.pgn").write_text(SCHOLAR)
    (site.folder / "content/link.pgn").symlink_to(tmp_path / "secret.pgn")
    (site.folder / "content/linked").symlink_to(tmp_path)
    assert [problem.severity for problem in site.problems()] == ["warning", "warning"]
    site.build(strict=False)
    assert not list(site.output.glob("link*"))
    assert [problem.where.file for problem in site.add({"p.md": text}).problems() if problem.severity == "error"] == [
        "content/p.md"
    ]


def _capped():
    if sys.platform == "linux":  # macOS refuses this cap
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


TOO_MUCH = {
    "file": ("a.pgn", lambda: b" " * 50_000_001, "over 50 MB"),
    "depth": ("a.pgn", lambda: "1. e4 " + "(1. d4 " * 100_000, "nested at most 50"),
    "plies": ("a.pgn", lambda: "1. " + "Nf3 Nf6 Ng1 Ng8 " * 500_000, "at most 3000 plies"),
    "variations": (
        "a.pgn",
        lambda: "1. e4 " + "(1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3) " * 50_000,
        "100000 with all variations",
    ),
    "turns": (
        "a.txt",
        lambda: "XGID=aBBBBBB------------bbbbbbA:0:0:1:00:0:0:0:0:10\n" + "21-" * 500_000,
        "at most 3000 turns",
    ),
    "line": ("a.md", lambda: "# " + "a " * 2_000_000 + "\n" + fence("chess", "1. e4"), "over 100000 characters"),
    "aliases": (
        "a.md",
        lambda: "---\na0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(50)) + "---\n",
        "too deeply nested",
    ),
    "garbage": ("a.pgn", lambda: "1. e4 " + "zz " * 3_000_000, "cannot read"),
    "descriptive": (
        "a.md",
        lambda: fence(
            "chess", "letters: descriptive\n" + "P-R3 P-R3 P-B3 P-B3 P-N3 P-N3 P-R4 P-R4 P-B4 P-B4 P-N4 P-N4 " * 9
        ),
        "ambiguous",
    ),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
@needs_unix
def test_past_a_limit_the_refusal_comes_within_a_cap_on_memory_and_time(tmp_path, kind):
    name, make, said = TOO_MUCH[kind]
    data = make()
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    done = cli("convert", tmp_path / name, "--to", "nactation" if kind == "turns" else "pgn", preexec_fn=_capped)
    assert done.returncode == 1
    assert said in done.stderr


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_mangled_input_gives_only_our_own_errors(target):
    chance = random.Random(target)
    outcomes = {fuzz.exercise(target, fuzz.mangled(chance, chance.choice(fuzz.SEEDS[target]))) for _ in range(250)}
    assert outcomes == {True, False}, "the sample should hold both good and bad input"
