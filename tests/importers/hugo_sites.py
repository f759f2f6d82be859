"""Small Hugo sites, and the addresses that Hugo itself gives their pages.

Run this file with Hugo on the PATH to write tests/data/hugo/addresses.json again.
"""

import json
import subprocess
import tempfile
from pathlib import Path

ADDRESSES = Path(__file__).parents[1] / "data" / "hugo" / "addresses.json"


def page(*front_matter, body="Text."):
    return "\n".join(["---", *front_matter, "---", body, ""])


CONTENT = {
    "content/_index.md": page("title: Home"),
    "content/About Us.md": page("title: About", "aliases: [/old/about/, who.html]"),
    "content/join.md": page("title: Join", "url: /Members/Join.html"),
    "content/fees.md": page("title: Fees", "url: pay/here"),
    "content/news/First Night.md": page(
        "title: 'Café night: 4½ - 1½, at last!'",
        "date: 2021-03-04T23:30:00-05:00",
        "tags: [Club Night, Réti, C++]",
    ),
    "content/news/2021-05-06-agm.md": page(
        "Title: A.G.M. / 2021", "date: 2021-05-07", "slug: The AGM", "categories: Notices", "aliases: [agm-old]"
    ),
    "content/news/v1.2-notes.md": '+++\ntitle = "Notes_on it... 2+1 @home ~x"\ndate = 2022-01-02\n+++\nText.\n',
    "content/news/2022/cup/index.md": '{"title": "The Cup", "publishDate": "2022-11-12", "tags": ["a/b"]}\nText.\n',
    "content/news/2022/cup/notes.md": page("title: Part of the bundle"),
    "content/news/3+2.md": page("title: Blitz", "date: 2023-01-02"),
    "content/news/5+0.md": page("title: Fast", "date: 2023-01-03", "slug: 5+0"),
    "content/news/pi.md": page("title: Pi", "date: 2023-03-14", "slug: '%cf%80-day'"),
    "content/news/juniors/_index.md": page("title: Juniors", "slug: kids"),
    "content/news/juniors/Шах.md": page("title: Шах и мат", "date: 2023-07-08"),
    "content/lessons/_index.md": page("title: Lessons", "url: /learn/"),
    "content/lessons/pins & forks.md": page("title: Pins", "weight: 2"),
    "content/lessons/hidden/index.md": page("title: Hidden", "headless: true"),
    "content/tags/club-night/_index.md": page("title: Club nights", body=""),
}
TRANSLATED = {
    "content/_index.md": page("title: Home"),
    "content/_index.nl.md": page("title: Thuis"),
    "content/news/cup.md": page("title: Cup", "date: 2020-01-02", "tags: [Cup]"),
    "content/news/cup.nl.md": page("date: 2020-01-02", "slug: beker", "tags: [Beker]", "aliases: [/oud/]"),
    "content/join.nl.md": page("title: Lid", "url: lid-worden/"),
    "content/fees.nl.md": page("title: Geld", "url: /geld/"),
}
LANGUAGES = "[languages.en]\nweight = 1\n[languages.nl]\nweight = 2\n"
SITES = {
    "plain": {"hugo.toml": "", **CONTENT},
    "ugly": {"config.yaml": "uglyurls: true", **CONTENT},
    "ugly section": {"hugo.toml": "[uglyURLs]\nnews = true", **CONTENT},
    "case and accents": {"hugo.json": '{"disablePathToLower": true, "removePathAccents": true}', **CONTENT},
    "dated": {"config.toml": '[permalinks]\nnews = "/:year/:month/:day/:title/"\ntags = "/topic/:slug/"', **CONTENT},
    "dated and ugly": {"config.toml": 'uglyURLs = true\n[permalinks]\nnews = "/:year/:slug"', **CONTENT},
    "html ending": {"config.toml": '[permalinks]\nnews = "/:year/:slug.html"\n"/" = "/p/:contentbasename/"', **CONTENT},
    "html ending and ugly": {"config.toml": 'uglyURLs = true\n[permalinks]\nnews = "/:slug.html"', **CONTENT},
    "by kind": {
        "config/_default/hugo.toml": '[taxonomies]\ntag = "tags"',
        "config/_default/permalinks.yaml": "page:\n  news: /:sections/:monthname/:weekdayname-:yearday/"
        ":slugorcontentbasename/\n"
        "  lessons: /:section/x/:contentbasename/\nsection:\n  news: /n/:slug/\nterm:\n  tags: /t/:title/\n"
        "taxonomy:\n  tags: /topics/",
        **CONTENT,
    },
    "older key for taxonomies": {"hugo.toml": '[indexes]\ntopic = "topics"', "content/a.md": page("topics: [Cup]")},
    "slices": {"hugo.toml": '[permalinks]\nnews = "/:sections[last]/:06/:Jan/:2/:sections[1:]/:slug/"', **CONTENT},
    "dates in names": {
        "hugo.toml": '[frontmatter]\ndate = [":filename", ":default"]\n[permalinks]\nnews = "/:year/:day/:slug/"',
        **CONTENT,
    },
    "languages": {"hugo.toml": LANGUAGES, **TRANSLATED},
    "languages in folders": {"hugo.toml": "defaultContentLanguageInSubdir = true\n" + LANGUAGES, **TRANSLATED},
    "content folders": {
        "hugo.toml": 'defaultContentLanguage = "nl"\n[languages.nl]\ncontentDir = "content/nl"\n'
        '[languages.en]\ncontentDir = "content/en"\n[languages.en.permalinks]\nnews = "/:year/:slug/"',
        "content/nl/news/cup.md": page("title: Beker", "date: 2020-01-02"),
        "content/en/news/cup.md": page("title: The cup", "date: 2020-01-02"),
    },
}


def write_site(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def ask_hugo(files):
    """Each file that Hugo writes, with its page's kind and source, or the address that it redirects to."""
    layout = "{{ .Kind }} {{ with .File }}{{ .Filename | safeHTML }}{{ end }}"
    layouts = {"layouts/all.html": layout, "layouts/alias.html": "alias {{ .Permalink | safeHTML }}"}
    with tempfile.TemporaryDirectory() as name:
        folder = write_site(Path(name), files | layouts)
        subprocess.run(["hugo", "--logLevel", "error", "--baseURL", "/"], cwd=folder, check=True)
        return {
            "/" + path.relative_to(folder / "public").as_posix(): path.read_text().replace(name + "/", "").strip()
            for path in sorted((folder / "public").rglob("*.html"))
            if path.is_file()
        }


if __name__ == "__main__":
    answers = {name: ask_hugo(files) for name, files in SITES.items()}
    ADDRESSES.write_text(json.dumps(answers, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
