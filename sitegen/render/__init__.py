"""From nodes to HTML or plain paragraphs. `PageGames` is all that a host needs, sitegen's own generator included."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
BLOCK_TEMPLATES = Path(__file__).with_name("game_blocks")
