"""How a backgammon position and its plays look on a page."""
