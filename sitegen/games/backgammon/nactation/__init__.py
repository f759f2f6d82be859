"""Nactation, in which a symbol picks a family of the legal plays and a rank in it. See docs/nactation.md."""
