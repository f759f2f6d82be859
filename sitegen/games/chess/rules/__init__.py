"""Chess positions. The rules themselves are python-chess's."""
