"""Each row times our work beside a peer's, in one run. docs/performance.md gives the figures."""

import sys
from pathlib import Path

# The tests' seeded games and their way to run GNU Backgammon serve here too.
sys.path.append(str(Path(__file__).parent.parent / "tests"))
