"""A Scene to SVG or PNG. Nothing here knows a game."""
