"""Watching a site's files, and previewing it in a browser."""
