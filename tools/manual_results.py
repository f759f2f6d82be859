"""What the examples of one page of the manual make, as Markdown for the manual's own site.

A part of a page is set in the manual itself. A whole page needs its site round it, so the examples are followed in an
empty folder, and the site that they make is shown in a window. Commands show what they print and the files they write.
"""

import html
import re
import shutil
from pathlib import Path

import yaml
from manual_examples import DOCS, Example, Reader, find_examples

FRONT_MATTER = re.compile(r"(?s)---\n(.*?)^---\n", re.MULTILINE)
ARCHIVE_LINK = re.compile(r"\]\([^)]*\.(pgn|mat)#")


def has_result(example: Example) -> bool:
    """Front matter with no title and no text is a part of some other page."""
    if example.language != "markdown":
        return False
    return bool(title_of(example)) or not FRONT_MATTER.fullmatch(example.body)


def needs_site(example: Example) -> bool:
    return has_result(example) and bool(FRONT_MATTER.match(example.body) or ARCHIVE_LINK.search(example.body))


def title_of(example: Example) -> str:
    front_matter = FRONT_MATTER.match(example.body)
    return yaml.safe_load(front_matter[1]).get("title", "") if front_matter else ""


def labelled(label: str, text: str) -> str:
    return f'<p class="label">{label}</p>\n\n{text}'


def as_code(language: str, text: str) -> str:
    return f"`````{language}\n{text.strip(chr(10))}\n`````"


class Results:
    """`page` is counted from docs/. The files that results need are put into `content`."""

    def __init__(self, page: Path, content: Path, scratch: Path) -> None:
        self.page, self.content = page, content
        self.examples = find_examples((DOCS / page).read_text("utf-8"))
        self.reader = Reader(scratch)
        self.folder = Path("results", page.with_suffix(""))

    def of_all_examples(self) -> list[tuple[Example, str]]:
        """Each with its result, which is empty if it has none."""
        if self.page.parent.name != "guides":  # a guide starts its own site
            (self.reader.folder / "content").mkdir()
        printed = [self.reader.follow(example) for example in self.examples]
        if any(map(needs_site, self.examples)):
            self.reader.type("sitegen build --strict --jobs 1")
            shutil.copytree(self.reader.folder / "output", self.content / self.folder)
        return [(example, self._result(example, said)) for example, said in zip(self.examples, printed, strict=True)]

    def _result(self, example: Example, printed: str) -> str:
        if example.language == "sh":
            return self._of_commands(example, printed)
        if needs_site(example):
            return self._window(example)
        if has_result(example):
            self._bring_files_of(example)
            return labelled("Readers get", example.body)
        return ""

    def _bring_files_of(self, example: Example) -> None:
        for other in self.examples:
            name = other.title.removeprefix("content/")
            if name and f"file: {name}" in example.body:
                file = self.content / self.page.parent / name
                if file.exists() and file.read_text("utf-8") != other.body:
                    raise ValueError(f"{self.page}: another page has a different {name}; rename one of them")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(other.body, "utf-8")

    def _window(self, example: Example) -> str:
        address = self._address(example)
        link = self._link(address, from_page=True)
        return (
            f'<p class="label">Readers get <a href="{link}">Open /{address}</a></p>\n'
            f'<iframe src="{link}" title="The page that {example.file} makes" loading="lazy"></iframe>'
        )

    def _address(self, example: Example) -> str:
        """A page is found by its title, since an import moves it."""
        title = title_of(example)
        if not title:
            return f"{Path(example.file).stem}/"
        site = self.content / self.folder
        for file in sorted(site.rglob("index.html")):
            if f"<h1>{title}</h1>" in html.unescape(file.read_text("utf-8")):
                return file.relative_to(site).as_posix().removesuffix("index.html")
        raise ValueError(f"{self.page}: {example.file} made no page called {title}")

    def _of_commands(self, example: Example, printed: str) -> str:
        parts = []
        # The preview is not run, so the terminal would show more than this.
        if printed and "sitegen serve" not in example.body:
            parts.append(labelled("It prints", as_code("text", printed)))
        for name in re.findall(r" -o (\S+)", example.body):
            if (self.reader.folder / name).is_file():
                parts.append(self._written_file(name))
        return "\n\n".join(parts)

    def _written_file(self, name: str) -> str:
        file = self.reader.folder / name
        if file.suffix == ".md":
            return labelled(f"It writes {name}", as_code("markdown", file.read_text("utf-8")))
        (self.content / self.folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(file, self.content / self.folder)
        link = self._link(file.name)
        if file.suffix in (".png", ".gif", ".svg"):
            return labelled(f"It writes {name}", f"![The picture {name}]({link})")
        return f'<p class="label">It writes <a href="{self._link(file.name, from_page=True)}">Open {name}</a></p>'

    def _link(self, name: str, from_page: bool = False) -> str:
        """Markdown's links are counted from the page's file, and HTML's from its address, a folder further down."""
        steps_up = len(self.page.parts) if from_page else len(self.page.parts) - 1
        return f"{'../' * steps_up}{self.folder.as_posix()}/{name}"
