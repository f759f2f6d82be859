"""The `sitegen` command. Each command's module is imported only when it runs, so `--help` is instant."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module

from sitegen import __version__, limits


def _within(allowed: range) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or int(text) not in allowed:
            raise argparse.ArgumentTypeError(f"use a number from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return number


def _base_url(text: str) -> str:
    from sitegen.content.settings import parse_base_url
    from sitegen.problems import Mistake

    try:
        return parse_base_url(text) if text else ""
    except Mistake as mistake:
        raise argparse.ArgumentTypeError(f"{mistake.message}; {mistake.hint}") from None


class _Command(argparse.ArgumentParser):
    def format_help(self) -> str:
        """The games are loaded only for the one help that lists what they declare."""
        if self.get_default("module") != "convert":
            return super().format_help()
        from sitegen.cli.convert import installed_games_help

        return f"{super().format_help()}\n{installed_games_help()}\n"


def _seconds(text: str) -> float:
    least, most = limits.SECONDS_A_BOARD
    with suppress(ValueError):
        if least <= (seconds := float(text.replace(",", "."))) <= most:
            return seconds
    raise argparse.ArgumentTypeError(f"must be a number from {least} to {most}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sitegen", description="Turn Markdown with backgammon and chess games into a website."
    )
    parser.add_argument("--version", action="version", version=f"sitegen {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", parser_class=_Command)

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(module=module, usage_error=sub.error)
        if module == "site":
            sub.add_argument(
                "site", nargs="?", default=".", metavar="SITE", help="the site's folder (default: this one)"
            )
            sub.add_argument("--drafts", action="store_true", help="include drafts and future posts")
        return sub

    init = command("init", "init", "start a new site")
    init.add_argument("folder", metavar="DIR")
    init.add_argument("--starter", choices=("blog", "club"), default="blog", help="what kind of site (default: blog)")

    move_in = command("import", "import_site", "make a new site of a Jekyll, Hugo or WordPress one")
    move_in.set_defaults(command="import_site")  # no function can be called import
    move_in.add_argument("source", metavar="SOURCE", help="a Jekyll or Hugo folder, or a WordPress export file")
    move_in.add_argument("folder", metavar="DIR", help="a new or empty folder")

    build = command("build", "site", "write the site into output/")
    build.add_argument("-o", "--output", metavar="DIR", help="write there instead")
    build.add_argument("--base-url", metavar="URL", type=_base_url, default="", help="where the site will be published")
    build.add_argument("--watch", action="store_true", help="build again whenever a file changes")
    serve = command("serve", "site", "preview the site in a browser while you write")
    serve.add_argument("--port", metavar="N", type=_within(range(65536)), default=8000, help="default: 8000")
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    check = command("check", "site", "report problems and write nothing")
    check.add_argument("--format", choices=("text", "github", "json"), default="text")
    for sub in (build, check):
        sub.add_argument("--strict", action="store_true", help="fail on warnings too")
        sub.add_argument(
            "-j", "--jobs", metavar="N", type=_within(range(1, 257)), help="how many cores to use (default: all)"
        )
    for sub in (build, serve):
        sub.add_argument("--poll", action="store_true", help="look for changes at intervals, for network drives")

    deploy = command("deploy", "deploy", "build the site and push it to a Pages branch")
    deploy.add_argument("site", nargs="?", default=".", metavar="SITE", help="the site's folder (default: this one)")
    deploy.add_argument("--remote", metavar="NAME", default="origin", help="the git remote (default: origin)")
    deploy.add_argument("--branch", metavar="NAME", default="gh-pages", help="the branch there (default: gh-pages)")

    convert = command("convert", "convert", "print a game file or a page's games in another format")
    convert.add_argument("file", metavar="FILE")
    convert.add_argument("--to", required=True, metavar="FORMAT", help="json, markdown, or one of a game's own formats")
    convert.add_argument("-o", "--output", metavar="FILE", help="write there, as UTF-8, instead of printing")
    convert.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="a fence key, such as letters=nl or game=3"
    )
    convert.add_argument("--strict", action="store_true", help="exit with 1 on warnings too")
    convert.add_argument(
        "--analyse", "--analyze", action="store_true", help="with --to markdown: let an engine mark the mistakes"
    )
    convert.add_argument(
        "--quiz", action="store_true", help="quiz on the worst mistakes; with --analyse, also solve bare positions"
    )
    convert.add_argument("--engine", metavar="PROGRAM", help="the engine to run")
    convert.add_argument("--depth", metavar="N", type=_within(range(100)), help="how far ahead the engine looks")
    convert.add_argument(
        "--nodes", metavar="N", type=_within(range(1, 10**10)), help="how many positions it searches for each move"
    )
    convert.add_argument(
        "-j", "--jobs", metavar="N", type=_within(range(1, 257)), help="how many cores to analyse on (default: all)"
    )

    diagram = command("diagram", "diagram", "draw one position, or a game as an animation")
    diagram.add_argument("position", metavar="POSITION", help="a FEN, an XGID or another ID; moves; or a game file")
    diagram.add_argument("-o", "--output", required=True, metavar="FILE", help="ending in .svg, .png or .gif")
    diagram.add_argument("--game", help="the game's name, where the position does not say")
    diagram.add_argument(
        "--width", metavar="N", type=_within(limits.PICTURE_WIDTHS), help="in pixels (default: 720, or 480 for a GIF)"
    )
    diagram.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="a fence key, such as arrows=g1-f3"
    )
    diagram.add_argument("--players", action="store_true", help="write the players' names from the game's record")
    diagram.add_argument("--moves", action="store_true", help="write the move under each board")
    diagram.add_argument("--pace", metavar="SECONDS", type=_seconds, help="how long a GIF shows each board")

    book = command("book", "book", "make a book of a page, a folder or a game file")
    book.add_argument("path", metavar="PATH")
    book.add_argument("-o", "--output", required=True, metavar="FILE", help="ending in .pdf or .epub")
    book.add_argument("--paper", choices=("a4", "a5", "letter"), default="a4", type=str.lower, help="default: a4")
    book.add_argument("--worksheet", action="store_true", help="set the quizzes in a grid, with the solutions apart")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a redirected stream on Windows cannot otherwise hold ½ or ♘
            stream.reconfigure(encoding="utf-8", errors="replace")
    # numpy's thread pool costs more to start than our small arrays could ever win back.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Games are many small tuples and few cycles, so the usual eager collection only costs time.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)  # and so does the last one
    arguments = _parser().parse_args(argv)
    try:
        status: int = getattr(import_module(f"sitegen.cli.{arguments.module}"), arguments.command)(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        from sitegen.problems import Location, our_fault

        where = Location(getattr(arguments, "file", f"sitegen {arguments.command}"))
        print(our_fault(error, where), file=sys.stderr)
        return 1
    return status
