"""Reviewing a game with GNU Backgammon."""
