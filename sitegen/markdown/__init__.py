"""Markdown through mistune: the plugin for game blocks, and a whole page of a site."""
