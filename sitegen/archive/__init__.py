"""A club's game files as a library: who played whom, where, and how it opened. Data only; `build` makes the pages."""
