import subprocess

import pytest
from helpers import Site, program, snapshot

from sitegen.cli import main
from sitegen.importers import jekyll

GAME = '[White "A"]\n[Black "B"]\n\n1. e4 e5 2. Nf3 *\n'
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>'


def page(body="Text.", **keys):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + f"---\n{body}\n"


def old_site(folder, files):
    for path, text in {"_config.yml": "url: https://example.org\n", **files}.items():
        (folder / "old" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "old" / path).write_text(text, "utf-8")
    return folder / "old"


def imported(folder, files):
    assert main(["import", str(old_site(folder, files)), str(folder / "new")]) == 0
    return Site(folder / "new"), (folder / "new" / "import-report.txt").read_text("utf-8")


ADDRESSED = {
    "index.md": page(),
    "about.md": page(),
    "teams/index.html": page(),
    "teams/First Team.md": page(),
    "own.md": page(permalink="/elsewhere"),
    "_posts/2024-03-01-Club Night, again!.md": page(categories="News Juniors"),
    "_posts/old/2024-3-2-café.md": page(category="Match Reports"),
    "blog/_posts/2024-03-03-slugged.md": page(slug="My_Slug"),
    "_posts/2024-03-04-late.md": page(date="2024-03-04 23:30:00 -0500"),
    "_posts/2024-03-06-no-zone.md": page(date="2024-03-06 23:30:00"),
    "_posts/2024-03-08-no-seconds.md": page(date="2024-03-08 23:30"),
    "_posts/special/2024-03-10-by-default.md": page(),
    "_lessons/endings/Rook Endings.md": page(),
    "_people/Ann Smith.md": page(),
}
SETTINGS = """timezone: Europe/Amsterdam
collections: {lessons: {output: true}, people: {output: true, permalink: "/who/:name/"}}
defaults: [{scope: {path: _posts/special, type: posts}, values: {permalink: "/special/:slug/"}}]
"""


@pytest.mark.parametrize(
    "style", ["date", "pretty", "ordinal", "weekdate", "/:short_year/:i_month/:short_month/:slugified_categories/:slug"]
)
def test_addresses_are_those_that_jekyll_writes(tmp_path, style):
    old = old_site(tmp_path, {**ADDRESSED, "_config.yml": f"{SETTINGS}permalink: {style}\n"})
    ours = {page.address[1:] + "index.html" * page.address.endswith("/") for page in jekyll.read(old).pages}
    subprocess.run([program("jekyll"), "build", "--safe", "-q", "-d", tmp_path / "built"], cwd=old, check=True)
    assert ours == set(snapshot(tmp_path / "built"))


def test_a_site_under_a_path_builds_with_its_addresses_and_leaves_the_source_alone(tmp_path):
    files = {
        "_config.yml": "title: Club\nurl: https://example.org\nbaseurl: /club\n",
        "_data/authors.yml": "ann: {name: Ann Smith}",
        "_data/navigation.yml": "main: [{title: Who we are, url: /about/}]",
        "about.md": page("[Won]({% post_url 2024-03-01-won %}) ![Cup]({{ '/img/cup.svg' | relative_url }})"),
        "_posts/2024-03-01-won.md": page(
            "[Us]({{ site.baseurl }}{% link about.md %})", author="ann", categories="news", redirect_from="/won/"
        ),
        "_drafts/secret.md": page("Unfinished"),
        "_posts/2024-03-02-held.md": page("Unfinished", published="false"),
        "img/cup.svg": PICTURE,
    }
    before = snapshot(old_site(tmp_path, files))
    site, report = imported(tmp_path, files)
    site.build()
    built = snapshot(site.output)
    assert snapshot(tmp_path / "old") == before
    assert "Nothing." in report
    assert {"about.html", "won/index.html", "img/cup.svg", "tags/news/index.html"} <= set(built)
    assert all(words in built["news/2024/03/01/won.html"] for words in (b"Ann Smith", b"Who we are", b"about.html"))
    assert b"news/2024/03/01/won.html" in built["about.html"]
    assert not any(b"Unfinished" in content for content in built.values())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{% highlight ruby linenos %}\nputs 1\n{% endhighlight %}", "```ruby\nputs 1\n```"),
        ("{% raw %}`{{ a }}`{% endraw %}", "`{{ a }}`"),
        ("a{% comment %}b{% endcomment %}c", "ac"),
        ("{% assign a = 'x' | upcase %}{% if a == 'Y' %}1{% elsif page.title %}{{ a }}{% else %}3{% endif %}", "X"),
        ('{% include figure image_path="cup.svg" alt="Cup" caption="Won" %}', '![Cup](</img/cup.svg> "Won")'),
        ('{% include gallery.html folder="img" %}', "```gallery\nfiles:\n- file: /img/cup.svg\n```"),
        ('<div class="gallery"><img src="img/cup.svg"></div>', "```gallery\nfiles:\n- file: /img/cup.svg\n```"),
        ('{% include hello.md name="Ann" %}', "Hello, Ann"),
        ("{% youtube abc %}", "https://www.youtube.com/watch?v=abc"),
        ('<iframe src="https://lichess.org/embed/game/abcdefgh?bg=auto"></iframe>', "https://lichess.org/abcdefgh"),
        ('{% include viewer.html url="/a.pgn" %}', f"```chess\n{GAME}```"),
        ("<script>view({pgnFile: '/a.pgn'})</script>", f"```chess\n{GAME}```"),
        ('[a](b){:target="_blank"}\n{: .wide}', "[a](b)"),
        ('![a](b.png){: width="300"}', "![a](b.png){width=300}"),
        ("Mind!\n{: .notice--warning}", "> [!WARNING]\n> Mind!"),
        ("| a | b |\n| c | d |", "| | |\n|---|---|\n| a | b |\n| c | d |"),
        ("```\n{: .kept}\n```", "```\n{: .kept}\n```"),
    ],
)
def test_liquid_and_kramdown_become_our_markdown(tmp_path, old, new):
    files = {"img/cup.svg": PICTURE, "a.pgn": GAME, "_includes/hello.md": "Hello, {{ include.name }}"}
    site = jekyll.read(old_site(tmp_path, {"p.md": page(old, title="T"), **files}))
    assert (site.pages[0].body.strip(), site.leftovers) == (new, [])


def test_what_is_left_behind_is_listed_by_line_and_never_shown(tmp_path):
    body = (
        "{% for post in site.posts %}{{ post.title }}{% endfor %}\n{% cloud %}\n[gone](/gone/) [up](#nowhere)\n\n"
        "<script>x()</script>\n\n{% include loop.html %} {% broken\n\n{% raw %}{% shown %}{% endraw %}"
    )
    files = {"_posts/2024-03-01-p.md": page(body, date="soon"), "_includes/loop.html": "{% include loop.html %}"}
    site, report = imported(tmp_path, files)
    site.build()
    for line, words in [(2, "bad date"), (4, "the loop"), (5, "{% cloud"), (6, "dead link"), (8, "this <script>")]:
        assert f"_posts/2024-03-01-p.md:{line}:1: warning: {words}" in report
    assert "#nowhere" in report
    html = (site.output / "2024/03/01/p.html").read_text("utf-8").replace("{% shown %}", "")
    assert "gone" in html
    assert "{%" not in html


def test_nothing_outside_the_source_is_read(tmp_path):
    (tmp_path / "private.md").write_text("Private", "utf-8")
    (old_site(tmp_path, {}) / "linked.md").symlink_to(tmp_path / "private.md")
    site, report = imported(tmp_path, {"p.md": page("{% include_relative ../private.md %}", permalink="/../../up/")})
    assert "linked.md: warning: this link was not followed" in report
    assert not any(b"Private" in content for content in snapshot(site.folder).values())


@pytest.mark.parametrize("folder", ["old/new", "taken"])
def test_a_folder_in_the_source_or_in_use_is_refused(tmp_path, folder):
    old = old_site(tmp_path, {"../taken/mine.txt": "Mine"})
    before = snapshot(tmp_path)
    assert main(["import", str(old), str(tmp_path / folder)]) == 1
    assert snapshot(tmp_path) == before


def test_what_would_stop_the_build_is_settled(tmp_path):
    files = {
        "index.html": "<html><head><title>Tab</title></head><body><p>Welcome</p></body></html>",
        "teams/index.html": "<p>Our teams</p>",
        "teams/first.md": page("[Soon](/2099/01/01/soon.html)", tags="a", redirect_from="/tags/a/"),
        "_posts/2099-01-01-soon.md": page(),
        "_data/menu.yml": "[{title: Teams, children: [{title: First, url: /teams/first.html}]}]",
        "puzzle.md": page(fen="8/8/8/8/8/4k3/8/4K2R w - - 0 1"),
    }
    site, report = imported(tmp_path, files)
    site.build()
    assert "Welcome" in site.html()
    assert "Our teams" in site.html("teams")
    assert "items" in (site.folder / "sitegen.toml").read_text("utf-8")
    assert "```chess-diagram" in (site.folder / "content/puzzle.md").read_text("utf-8")
    assert "teams/first.md:5:1: warning: dead link" in report
