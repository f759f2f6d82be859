"""The engines: a review of a game by GNU Backgammon or bgsage, and a second opinion on its Nactation."""
