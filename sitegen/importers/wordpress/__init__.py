"""Reads WordPress's export file (WXR)."""

from sitegen.importers.wordpress.site import read

__all__ = ["read"]
