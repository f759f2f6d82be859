"""Importing a Jekyll blog."""

from datetime import date, timedelta

from benchmarks.measure import SITEGEN, cost

_POSTS = 1000
_PARAGRAPH = "The first team met on Thursday, and the last game went on until the caretaker came for the keys. " * 4


def jekyll_blog(folder):
    posts = folder / "old" / "_posts"
    posts.mkdir(parents=True)
    (posts.parent / "_config.yml").write_text("title: Club\nurl: https://example.org\npermalink: pretty\n", "utf-8")
    names = [f"{date(2015, 1, 1) + timedelta(number)}-report-{number}" for number in range(_POSTS)]
    for number, name in enumerate(names):
        link = f"[The last report]({{% post_url {names[number - 1]} %}}){{: .button}}"
        text = "\n\n".join([*[_PARAGRAPH] * 5, link, "{{ site.title }}"])
        (posts / f"{name}.md").write_text(f"---\ntitle: Report {number}\ncategories: news\n---\n{text}\n", "utf-8")
    spent = cost(*SITEGEN, "import", posts.parent, folder / "new")
    yield f"{_POSTS:,} Jekyll posts, imported and checked: {spent.wall:.1f} s, {spent.cpu:.1f} s of CPU"
