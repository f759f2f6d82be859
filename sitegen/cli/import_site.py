"""`sitegen import`: makes a new site of a Jekyll, Hugo or WordPress one."""

from __future__ import annotations

import sys
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from sitegen.cli.console import counted
from sitegen.extras import extra_hint
from sitegen.problems import AuthorError, Location

_LIBRARIES = ("markdownify", "tomli_w")
_MOST_SHOWN = 50


def import_site(arguments: Namespace) -> int:
    try:
        _import(Path(arguments.source), Path(arguments.folder))
    except AuthorError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        where = error.filename or arguments.folder
        print(f"{where}: error: {error.strerror}\n  check the name, or choose another folder", file=sys.stderr)
        return 1
    return 0


def _import(source: Path, folder: Path) -> None:
    if not all(map(find_spec, _LIBRARIES)):
        hint = extra_hint("import")
        raise AuthorError(Location("sitegen import"), "this command needs the [import] extra", hint)
    from sitegen.importers.readers import read_old_site
    from sitegen.importers.trial_build import try_building
    from sitegen.importers.writer import REPORT, check_destination, write_report, write_site

    check_destination(source, folder)
    site = read_old_site(source)
    write_site(site, folder)
    try_building(site, folder)
    write_report(site, folder)

    leftovers = site.leftovers.in_order()
    for leftover in leftovers[:_MOST_SHOWN]:
        print(leftover, file=sys.stderr)
    if len(leftovers) > _MOST_SHOWN:
        print(f"…and {len(leftovers) - _MOST_SHOWN:,} more", file=sys.stderr)
    addresses = sum(bool(page.address) + len(page.aliases) for page in site.pages)
    pages, files = counted(len(site.pages), "page"), counted(len(site.files), "file")
    print(f"Imported {pages} and {files} from {site.generator} into {folder}. Old addresses kept: {addresses:,}.")
    if leftovers:
        print(f"{folder / REPORT} lists {counted(len(leftovers), 'thing')} to see to.")
    print(f"See it with: sitegen serve {folder}")
