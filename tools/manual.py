"""Makes a sitegen site of docs/, with each example beside its result, and builds it under --strict.

Usage: python tools/manual.py. The site's sources go into manual/, and its pages into manual/output/.

The files in docs/ stay plain Markdown. The site's menu is read from the headings and tables of docs/index.md.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

import tomli_w
from manual_examples import DOCS, EXAMPLE, ROOT, Example
from manual_results import Results

from sitegen import cli

SETTINGS = {
    "title": "sitegen",
    "description": "Websites and books from annotated backgammon and chess games.",
    "theme": "manual",
    "search": True,
    "raw_html": True,
    "images": {"files": "none"},
}


def menu(index: str) -> list[dict[str, object]]:
    """A group for each heading that has a table, with the page that each row begins with."""
    groups = []
    for section in re.split(r"(?m)^#+ ", index):
        if links := re.findall(r"(?m)^\| \[(.+?)\]\((.+?)\)", section):
            items = [{"title": title, "url": url} for title, url in links]
            groups.append({"title": section.partition("\n")[0], "items": items})
    return groups


def in_box(kind: str, *parts: str) -> str:
    """The empty lines let the parts be Markdown."""
    return "\n\n".join([f'<div class="{kind}">', *parts, "</div>"])


def set_example(example: Example, result: str) -> str:
    is_typed = example.language in ("sh", "console")
    if not (example.file or is_typed):
        return example.fence
    label = example.title or ("In a terminal" if is_typed else "You write")
    source = in_box("source", f'<p class="label">{label}</p>', example.fence)
    if not result:
        return in_box("example", source)
    return in_box("example" if is_typed else "example beside", source, in_box("result", result))


def with_project_files(text: str, page: Path, content: Path) -> str:
    """A link to a file outside docs/ gets a copy in the site, which a browser shows as text."""

    def copied(link: re.Match[str]) -> str:
        file = (page.parent / link[1]).resolve()
        if file.is_relative_to(DOCS.resolve()) or not file.is_file():
            return link[0]
        copy = Path("project", f"{file.relative_to(ROOT.resolve())}.txt")
        (content / copy).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, content / copy)
        return f"](/{copy.as_posix()})"

    return re.sub(r"\]\((\.\./[^)#]+)\)", copied, text)


def write_page(page: Path, content: Path, scratch: Path) -> None:
    name = page.relative_to(DOCS)
    results = Results(name, content, scratch / name.with_suffix(""))
    shown = (set_example(example, result) for example, result in results.of_all_examples())
    text = EXAMPLE.sub(lambda _: next(shown), page.read_text("utf-8"))
    text = with_project_files(text, page, content)
    # The page about search would take the address of the manual's own search page.
    slug = "slug: searching\n" if name == Path("search.md") else ""
    (content / name).write_text(f"---\ntoc: true\n{slug}---\n{text}", "utf-8")


def write_sources(site: Path) -> None:
    for folder in ("content", "themes"):
        shutil.rmtree(site / folder, ignore_errors=True)
    shutil.copytree(DOCS, site / "content")
    shutil.copytree(ROOT / "tools" / "manual_theme", site / "themes" / "manual")
    settings = SETTINGS | {"menu": menu((DOCS / "index.md").read_text("utf-8"))}
    (site / "sitegen.toml").write_text(tomli_w.dumps(settings), "utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        for page in sorted(DOCS.rglob("*.md")):
            write_page(page, site / "content", Path(scratch))


def build(site: Path) -> int:
    """Returns sitegen's exit status."""
    write_sources(site)
    return cli.main(["build", str(site), "--strict"])


if __name__ == "__main__":
    sys.exit(build(ROOT / "manual"))
