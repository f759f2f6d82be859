import json
import posixpath
import re
from urllib.parse import unquote

import pytest

from sitegen.cli import main
from sitegen.importers import hugo
from sitegen.problems import AuthorError
from tests.importers.hugo_sites import ADDRESSES, SITES, page, write_site

# Decoded, as a host decodes the links that Hugo writes.
BY_HUGO = json.loads(unquote(ADDRESSES.read_text(encoding="utf-8")))
FEN = "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"


def read(tmp_path, files):
    return hugo.read(write_site(tmp_path, {"hugo.toml": "", **files}))


def page_from(site, source):
    return next(page for page in site.pages if page.source == source)


def leftovers(site):
    return [str(problem) for problem in site.leftovers]


def built(tmp_path, files):
    old, new = write_site(tmp_path / "old", files), tmp_path / "new"
    assert main(["import", str(old), str(new)]) == 0
    assert main(["build", str(new), "--strict", "-j", "1"]) == 0
    return new / "output"


def followed(output, address):
    """The file that a reader ends at."""
    text = (output / address[1:]).read_text(encoding="utf-8")
    if redirect := re.search(r'http-equiv="refresh" content="0; ?url=([^"]*)"', text):
        target = posixpath.normpath(posixpath.join(posixpath.dirname(address), unquote(redirect[1])))
        return followed(output, posixpath.join(target, "index.html") if redirect[1].endswith("/") else target)
    return address


def as_file(address):
    return f"{address}index.html" if address.endswith("/") else address


@pytest.mark.parametrize("name", SITES)
def test_pages_have_the_addresses_that_hugo_gives(tmp_path, name):
    site = hugo.read(write_site(tmp_path, SITES[name]))
    ours = {as_file(address): page for page in site.pages for address in (*page.aliases, page.address)}
    redirects = {file.address for file in site.files}
    for address, answer in BY_HUGO[name].items():
        kind, _, source = answer.partition(" ")
        if kind in ("term", "taxonomy"):
            assert address in redirects or address in ours or re.fullmatch(r"(/\w\w)?/tags/(.*/)?index.html", address)
        elif kind == "alias":
            assert ours[address] is ours[as_file(unquote(source))]
        else:
            assert ours[address].source == source or not source


@pytest.mark.parametrize("name", ["plain", "dated and ugly", "html ending", "languages in folders"])
def test_every_old_address_leads_to_a_built_page(tmp_path, name):
    output = built(tmp_path, SITES[name])
    for address, answer in BY_HUGO[name].items():
        end = followed(output, address)
        if answer.startswith("page"):
            assert end == address
        elif answer.startswith("term"):
            assert end.startswith(("/tags/", "/en/tags/", "/nl/tags/"))


def test_front_matter_becomes_ours(tmp_path):
    post = page(
        "Title: 2024",
        "date: 2024-03-01",
        "lastmod: 2024-04-01",
        "params: {author: {name: Ann}}",
        "tags: [Cup, no]",
        "categories: [cup, Reports]",
        "cover: {image: a.png}",
        "weight: 3",
    )
    site = read(tmp_path, {"content/news/cup/index.md": post, "content/news/cup/a.png": ""})
    assert {
        key: value for key, value in page_from(site, "content/news/cup/index.md").front_matter.items() if value
    } == {
        "title": "2024",
        "date": "2024-03-01",
        "updated": "2024-04-01",
        "authors": ["Ann"],
        "tags": ["cup", "no", "Reports"],
        "order": 3,
        "image": "/news/cup/a.png",
    }


@pytest.mark.parametrize("line", ["draft: true", "expiryDate: 2001-01-01", "headless: true", "build: {render: never}"])
def test_what_hugo_hid_stays_hidden(tmp_path, line):
    files = {"content/a.md": page(line), "content/b/_index.md": page("cascade:", f"  {line}"), "content/b/c.md": "C"}
    site = read(tmp_path, {**files, "content/d.md": "D"})
    drafts = {page.source for page in site.pages if page.front_matter["draft"]}
    assert drafts == set(files)


def test_files_keep_their_addresses_and_those_of_drafts_stay_private(tmp_path):
    files = {
        "hugo.toml": 'ignoreFiles = ["\\\\.Rmd$"]\n[permalinks]\nnews = "/:year/:slug/"',
        "static/files/rules.txt": "rules",
        "assets/unused.txt": "unused",
        "content/news/cup/index.md": page("title: Cup", "date: 2020-01-02", body="[Scores](scores.txt)"),
        "content/news/cup/scores.txt": "scores",
        "content/news/cup/source.Rmd": "",
        "content/news/plan/index.md": page("title: Plan", "date: 2020-01-02", "draft: true"),
        "content/news/plan/secret.txt": "secret",
    }
    output = built(tmp_path, files)
    published = {path.relative_to(output).as_posix() for path in output.rglob("*") if path.suffix in (".txt", ".Rmd")}
    assert published - {"robots.txt"} >= {"files/rules.txt", "2020/cup/scores.txt"}
    assert not [name for name in published if re.search("secret|unused|Rmd", name)]


def test_menus_come_from_settings_and_pages(tmp_path):
    menus = '[[main]]\nname = "Club"\nurl = "/"\nweight = 2\n[[main]]\nname = "News"\npageRef = "news"\nweight = 1'
    files = {
        "config/_default/menus.en.toml": menus,
        "content/news/a.md": "A",
        "content/fees.md": page("title: Fees", "menu: {main: {parent: Club}}"),
    }
    news, club = read(tmp_path, files).menu
    assert (news.url, club.title, club.children[0].url) == ("/news/", "Club", "/fees/")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('[a]({{< ref "b.md#top" >}})', "[a](/news/bee/#top)"),
        ('[a]({{% relref path="/news/b" %}})', "[a](/news/bee/)"),
        ('[a]({{< ref "far" >}})', "[a](/other/far/)"),
        ("[a](../other/far.md)", "[a](</other/far/>)"),
        ('{{< figure src="/p/1.jpg" alt="A" caption="The \\"cup\\"" >}}', '![A](</p/1.jpg> "The \\"cup\\"")'),
        ("{{% hint warning %}}\nOne\n\nTwo\n{{% /hint %}}", "> [!WARNING]\n> One\n>\n> Two"),
        ("See {{< youtube abc >}} it", "See\n\nhttps://www.youtube.com/watch?v=abc\n\nit"),
        ('{{< highlight py "linenos=table" >}}\n  x = 1\n{{< /highlight >}}', "```py\n  x = 1\n```"),
        ('{{< gallery dir="/p/" />}}', "```gallery\nfiles:\n- /p/1.jpg\n```"),
        ('{{<gallery>}}\n{{<static "p/1.jpg">}}\n{{</ gallery >}}', "```gallery\nfiles:\n- /p/1.jpg\n```"),
        (
            '{{<gallery>}}{{<figure src="/p/1.jpg" title="Cup">}}{{</gallery>}}',
            "```gallery\nfiles:\n- file: /p/1.jpg\n  alt: Cup\n  caption: Cup\n```",
        ),
        ("{{< param title >}}", "A"),
        ("`{{</* ref x */>}}`", "`{{< ref x >}}`"),
        (f'{{{{<fen desc="Won">}}}}\n{FEN}\n{{{{</ fen >}}}}', f"```chess-diagram\ncaption: Won\nposition: {FEN}\n```"),
        ("{{< hint >}}{{< pgn >}}1. e4 e5{{< /pgn >}}{{< /hint >}}", "> [!NOTE]\n> ```chess\n> 1. e4 e5\n> ```"),
    ],
)
def test_shortcodes_become_markdown(tmp_path, old, new):
    files = {"content/news/b.md": page("slug: bee"), "content/other/far.md": "", "static/p/1.jpg": ""}
    site = read(tmp_path, {**files, "content/news/a.md": page("title: A", body=old)})
    assert page_from(site, "content/news/a.md").body.strip() == new
    assert leftovers(site) == []


def test_other_shortcodes_are_listed_by_line_and_never_shown(tmp_path):
    body = "{{< pgn >}}\n1. e4\n{{< /pgn >}}\n{{< map x=1 >}}\n{{% box %}}Kept{{% /box %}}\n{{< figure src=\n## A {#b}"
    site = read(tmp_path, {"content/a.md": page("title: A", body=body)})
    assert sorted(int(text.split(":")[1]) for text in leftovers(site)) == [7, 8, 9, 10]
    assert "Kept" in page_from(site, "content/a.md").body
    assert "{" not in page_from(site, "content/a.md").body


def test_broken_front_matter_is_listed_and_a_draft_stays_one(tmp_path):
    site = read(tmp_path, {"content/a.md": page("draft: true", "title: Cup: won")})
    assert leftovers(site)[0].startswith("content/a.md:3:")
    assert page_from(site, "content/a.md").front_matter["draft"]


def test_broken_settings_stop_the_import(tmp_path):
    with pytest.raises(AuthorError, match="does not read as TOML"):
        read(tmp_path, {"hugo.toml": "title = Club"})
