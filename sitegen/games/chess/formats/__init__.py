"""Chess as text: PGN, and moves in each notation and language."""
