"""From fences to page fragments. Every host, sitegen's own generator included, renders through a Sheet."""
