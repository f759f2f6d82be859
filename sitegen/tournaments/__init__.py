"""Tournaments and their standings. Knows no game, no file format and no page."""
