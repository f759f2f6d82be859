"""How a chess position and its moves look on a page."""
