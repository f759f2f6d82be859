"""Backgammon as text: fences, match files, pasted analysis and position IDs."""
