"""The kinds of job that make a site's files. `build` decides which there are, and runs them."""
