"""Chess: notations, PGN and the board. The rules are python-chess's; the reading of move text is ours."""
