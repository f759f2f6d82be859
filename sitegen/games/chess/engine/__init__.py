"""Reviewing a game with a UCI engine."""
