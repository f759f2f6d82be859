import pytest
from helpers import CUP_MATCH
from playwright.sync_api import expect

INDEX = "---\ntitle: Games\narchive: ['*.pgn', '*.mat']\nimages: none\n---\n"


def game(number, moves, result):
    return f'[White "W{number}"]\n[Black "B"]\n[Result "{result}"]\n\n{moves} {result}\n\n'


@pytest.fixture
def openings(site, host):
    games = [game(number, "1. d4 Nf6 2. c4 e6", "1-0") for number in range(11)]
    games.append(game(11, "1. c4 e6 2. d4 Nf6 3. Nc3", "0-1"))
    site.add({"a/index.md": INDEX, "a/games.pgn": "".join(games), "a/match.mat": CUP_MATCH}).build()
    return host(site.output) + "a/openings/"


def paste(explorer, text):
    explorer.locator("input").fill(text)
    explorer.locator("input").press("Enter")


def test_transpositions_meet_and_the_address_holds_the_position(openings, phone):
    hands = phone(openings)
    chess = hands.page.locator(".tree", has_text="FEN")
    expect(chess.locator(".explorer-moves button")).to_have_text(["d411100%", "c410%"])
    for move in ("c4", "e6", "d4", "Nf6"):
        hands.tap(hands.bring(chess.locator(".explorer-moves button", has_text=move), 600))
        expect(chess.locator(".explorer-bar p")).to_contain_text(move)
    expect(chess.locator("li")).to_have_count(10)
    hands.tap(hands.bring(chess.get_by_text("Show more"), 600))
    expect(chess.locator("li")).to_have_count(12)
    hands.reload()
    expect(chess.locator("li")).to_have_count(12)
    expect(chess.locator(".explorer-bar p")).to_have_text("1. c4 e6 2. d4 Nf6")
    shared = phone(hands.page.url).page.locator(".tree", has_text="FEN")
    expect(shared.locator(".explorer-bar p")).to_have_text("1. d4 Nf6 2. c4 e6")
    hands.back()
    expect(chess.locator("h3")).to_have_text("Games: 1")

    paste(chess, "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3 0 1")
    expect(chess.locator("h3")).to_have_text("Games: 11")
    paste(chess, "8/8/8/8/8/8/8/K6k w - - 0 1")
    expect(chess.get_by_role("status")).to_contain_text("No game reached")


def test_a_game_of_a_match_is_found_from_either_seat_and_opens_at_its_move(openings, phone):
    hands = phone(openings)
    backgammon = hands.page.locator(".tree", has_text="XGID")
    for xgid in ("-b-B--D-B---eE---c-e----B-:0:0:-1:61:1:0:0:3:10", "-b----E-C---eE---b-d--b-B-:0:0:1:00:0:0:0:0:10"):
        paste(backgammon, f"XGID={xgid}")
        expect(backgammon.locator(".explorer-bar p")).to_have_text("53P")
        hands.back()
        expect(backgammon.locator("h3")).to_have_text("Games: 2")
    hands.tap(hands.bring(backgammon.locator(".explorer-moves button", has_text="53P"), 600))
    expect(backgammon.locator("li span")).to_have_text(["Ann – Bob, game 2"])
    hands.follow(hands.bring(backgammon.locator("li a"), 600))
    assert hands.page.url.endswith("/#game2-1")
    expect(hands.page.locator("#game2 .sg-status")).to_contain_text("8/3 6/3")


def test_the_plain_tree_leads_to_every_game(openings, visit):
    page = visit(openings, java_script_enabled=False)
    expect(page.locator(".tree a")).to_have_count(14)
    expect(page.locator("summary", has_text="Show more (3)")).to_have_count(1)
    link = page.locator("li", has_text="53P").locator("a").first
    expect(link).to_have_text("Ann – Bob, game 2")
    page.goto(link.evaluate("link => link.href"))
    expect(page.locator(":target")).to_contain_text("8/3 6/3")
