from pathlib import Path

from random_tournaments import random_tournament

from sitegen.tournaments.standings import standings

FIDE = (Path(__file__).parents[1] / "data/fide-standings.txt").read_text("utf-8").splitlines()


def test_standings_equal_those_of_fides_checker():
    assert len(FIDE) == 200
    for seed, line in enumerate(FIDE):
        tournament, tie_breaks = random_tournament(seed)
        rows = [[float(value) for value in row.split()] for row in line.split(";")]
        ours = {row.entrant: [row.place, row.points, *row.tie_breaks] for row in standings(tournament, tie_breaks)}
        assert ours == dict(zip(tournament.entrants, rows, strict=True)), f"seed {seed}"
