"""Moves another generator's site in. A reader gives an `OldSite`, and `writer` makes a new site of it."""
