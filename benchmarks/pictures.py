"""A picture for every move, beside the usual ways to make one."""

import itertools
import struct

import chess
import gnubg
from helpers import Site, fence, program
from random_games import backgammon_plies, chess_moves

from benchmarks.inputs import chess_games, chess_site
from benchmarks.measure import PYTHON, cold_build, cost

_CHESS_PEER = """
import cairosvg, chess.pgn, chess.svg
count = 0
with open("games.pgn") as file:
    while game := chess.pgn.read_game(file):
        board = game.board()
        for move in game.mainline_moves():
            board.push(move)
            svg, count = chess.svg.board(board, lastmove=move, size=720), count + 1
            with open(f"{count}.svg", "w") as out:
                out.write(svg)
            cairosvg.svg2png(svg.encode(), write_to=f"{count}.png")
"""

_GNUBG_PEER = """
import gnubg
gnubg.command("set display off")
for name in {names!r}:
    gnubg.command(f'import mat "{{name}}"')
    games = gnubg.match(analysis=0, boards=0)["games"]
    gnubg.navigate()
    for number, game in enumerate(games):
        for turn in range(len(game["game"]) - 1):
            gnubg.command(f'export position png "{{name}}-{{number}}-{{turn}}.png"')
            gnubg.navigate(next=1)
        if number + 1 < len(games):
            gnubg.navigate(game=1)
"""


def _compared(site, peer, command, name):
    """Three rounds in turn, so that a slow spell on the machine falls on both alike. The middle ratio counts."""
    rounds = [(cost(*command, cwd=peer), cold_build(site)) for _ in range(3)]
    theirs, ours = sorted(rounds, key=lambda pair: pair[0].cpu / pair[1].cpu)[1]
    boards, drawn = list(site.glob("output/*/boards/*.png")), list(peer.glob("*.png"))
    each, each_theirs = ours.cpu / len(boards), theirs.cpu / len(drawn)
    size, size_theirs = (sum(file.stat().st_size for file in files) / len(files) / 1000 for files in (boards, drawn))
    yield f"sitegen: {len(boards):,} moves, {ours.cpu:.1f} s CPU, {each * 1000:.2f} ms a move, PNGs {size:.1f} kB"
    yield f"{name}: {len(drawn):,} moves, {each_theirs * 1000:.1f} ms a move, PNGs {size_theirs:.1f} kB"
    yield f"{each_theirs / each:.1f} times faster"


def chess_pictures(folder):
    """The peer draws every tenth game, which takes it a minute."""
    site, peer = chess_site(folder / "site", 60), folder / "peer"
    peer.mkdir()
    (peer / "games.pgn").write_text("".join(chess_games(60)[::10]))
    yield from _compared(site, peer, [*PYTHON, "-c", _CHESS_PEER], "chess.svg and CairoSVG")


def backgammon_pictures(folder):
    site, peer = Site(folder / "site"), folder / "peer"
    peer.mkdir()
    matches = [gnubg.self_play(peer / f"match-{seed}.mat", seed, length=7) for seed in range(1, 13)]
    (peer / "export.py").write_text(_GNUBG_PEER.format(names=[match.name for match in matches]))
    gnubg.run([f'import mat "{matches[0]}"', f'export position png "{folder / "size.png"}"'])
    width, height = struct.unpack(">II", (folder / "size.png").read_bytes()[16:24])
    site.write("sitegen.toml", f"[images]\nwidth = {width}")
    for match in matches:
        site.add({match.name: match.read_text(), f"{match.stem}.md": fence("backgammon", f"file: {match.name}")})
    command = [program("gnubg"), "--tty", "--quiet", "--no-rc", "--python", "export.py"]
    yield from _compared(site.folder, peer, command, f"gnubg at {width} by {height}")


def animations(folder):
    """80 moves of each side in chess, and 80 turns of backgammon. A still picture shows the cost of starting up."""
    chess_game = next(moves for seed in itertools.count() if len(moves := chess_moves(seed, 160)) == 160)
    turns = next(plies for seed in itertools.count() if len(plies := backgammon_plies(seed)) >= 80)[:80]
    rolls = [f"{ply.action.dice[0]}{ply.action.dice[1]}: {ply.move}" for ply in turns]
    for game, moves in (("chess", chess.Board().variation_san(chess_game)), ("backgammon", "\n".join(rolls))):
        command = [*PYTHON, "-m", "sitegen", "diagram", moves, "--game", game, "--set", "players=Ann, Bob", "-o"]
        rounds = [(cost(*command, folder / "game.gif"), cost(*command, folder / "end.png")) for _ in range(5)]
        gif, png = sorted(rounds, key=lambda pair: pair[0].cpu)[2]
        size = (folder / "game.gif").stat().st_size / 1000
        yield f"{game}: {gif.wall:.2f} s, {gif.cpu:.2f} s CPU, {size:.0f} kB; {gif.cpu / png.cpu:.1f} times one PNG"
