"""A club's game files as a library: who played whom, where, and how it opened.

`survey` reads the games, and `pages` returns the jobs that make the archive's pages.
"""
