"""`sitegen init`: copies a starter site."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path

from sitegen.cli.install_address import install_address

_STARTERS = Path(__file__).parent.parent / "starters"


def _filled_in(text: str) -> str:
    if "@SITEGEN_URL@" in text:
        text = text.replace("@SITEGEN_URL@", install_address())
    return text.replace("@TODAY@", f"{datetime.now(UTC):%Y-%m-%d}")


def init(arguments: Namespace) -> int:
    folder = Path(arguments.folder)
    # Stored as dot-gitignore and so on, since packaging tools would obey or drop the real names.
    files = {
        folder / file.relative_to(starter).as_posix().replace("dot-", "."): file
        for starter in (_STARTERS / "common", _STARTERS / arguments.starter)
        for file in sorted(starter.rglob("*"))
        if file.is_file()
    }
    kept = [target for target in files if os.path.lexists(target)]
    try:
        for target, file in files.items():
            if target not in kept:
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("x", encoding="utf-8", newline="\n") as copy:
                    copy.write(_filled_in(file.read_text("utf-8")))
    except OSError as error:
        print(f"{error.filename}: error: cannot write here: {error.strerror}\n  choose another folder", file=sys.stderr)
        return 1
    for target in kept:
        print(f"{target}: notice: already there, and left as it is", file=sys.stderr)
    print(f"Started a {arguments.starter} in {folder}. See it with: sitegen serve {folder}")
    return 0
