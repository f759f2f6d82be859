"""Backgammon: rules, notations, match files and the board."""
