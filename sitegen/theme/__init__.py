"""Themes: finding their files, and rendering their templates from plain data."""
