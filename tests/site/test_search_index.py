"""The files of the exact index: where they lead, how many they are, and that a rebuild equals a clean build."""

import json

import pytest
from helpers import Site, fence

from sitegen.jobs import search

pytest.importorskip("pagefind")

ARCHIVE = {"sitegen.toml": "search = true", "games/index.md": "---\narchive: '*.pgn'\n---\n# Games"}


def game(white, moves):
    return f'[Event "Cup"]\n[White "{white}"]\n[Black "Berg"]\n\n{moves} *\n\n'


def index(site):
    folder = site.output / "pagefind"
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def anchors(site):
    share = json.loads(index(site)["moves/terms-0.json"])
    return {term: share["places"][pages[0][1]][0] for term, pages in share["terms"].items()}


def test_each_move_leads_to_an_anchor_on_its_page(site):
    text = [
        "Some play (21$), or 12.Qh5!?",
        fence("chess", "1. e4 (1. Nf3 d5) e5 2. Nf3\n> Or {alt}`2. f4`."),
        fence("chess-diagram", "1. b3 g6"),
        fence("backgammon", "62R"),
    ]
    html = site.add({"sitegen.toml": "search = true"}).page("\n\n".join(text))
    found = anchors(site)
    assert (found["Nf3"], found["f4"], found["21$"], found["Qh5"]) == ("game-2w", "game-2w", "", "")
    assert found["62R"] == found["24/16"]
    assert not {anchor for anchor in found.values() if anchor and f'id="{anchor}"' not in html}


def test_a_rebuilt_index_equals_a_clean_one(tmp_path):
    edited = {"games/club.pgn": game("Cy", "1. d4 {Solid}") + game("Ann", "1. e4 c5")}
    rebuilt, clean = Site(tmp_path / "rebuilt"), Site(tmp_path / "clean")
    rebuilt.add(ARCHIVE | {"games/club.pgn": game("Ann", "1. e4 e5") + game("Bo", "1. c4")}).build()
    rebuilt.add(edited).build()
    clean.add(ARCHIVE | edited).build()
    assert index(rebuilt) == index(clean)
    assert "c5" in anchors(rebuilt)


def test_many_games_without_notes_get_no_file_each(site, monkeypatch):
    monkeypatch.setattr(search, "_MOST_BARE_GAMES", 1)
    games = game("Ann", "1. e4") + game("Bo", "1. c4") + game("Cy", "1. d4 {Solid}")
    site.add(ARCHIVE | {"games/club.pgn": games}).build()
    assert sum(name.startswith("fragment/") for name in index(site)) == 2  # the archive's page and Cy's game
    assert {"e4", "c4", " ann"} <= set(anchors(site))
