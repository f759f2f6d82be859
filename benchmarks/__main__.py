"""`make bench` runs every row; `make bench ROWS="chess pages"` runs some."""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import books, growth, large_files, moving_in, pages, photos, pictures, reading, restore, trees

ROWS = {
    "chess": pictures.chess_pictures,
    "backgammon": pictures.backgammon_pictures,
    "gif": pictures.animations,
    "pages": pages.cold_build,
    "preview": pages.preview,
    "rebuild": growth.rebuild_and_workers,
    "restore": restore.restored_build,
    "scale": growth.ten_times_the_games,
    "inputs": growth.ten_times_the_input,
    "shapes": growth.ten_times_each_shape,
    "includes": growth.games_of_one_file,
    "match": reading.long_match,
    "xg": reading.xg_match,
    "pgn": reading.large_pgn,
    "archive": reading.large_archive,
    "tree": trees.repertoire,
    "video": large_files.video,
    "photos": photos.gallery,
    "example": reading.example_site,
    "book": books.book,
    "import": moving_in.jekyll_blog,
    "engines": reading.engines,
}

if unknown := [name for name in sys.argv[1:] if name not in ROWS]:
    sys.exit(f"no such row: {', '.join(unknown)}\n  choose from: {', '.join(ROWS)}")
# pip did this for the peers, but does not for an editable install.
compileall.compile_dir(Path(__file__).parent.parent / "sitegen", quiet=1)
print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}")
for name in sys.argv[1:] or ROWS:
    with tempfile.TemporaryDirectory() as folder:
        for line in ROWS[name](Path(folder)):
            print(f"{name:<11}{line}", flush=True)
