import tomllib

import pytest
import yaml
from PIL import Image

from sitegen.cli import main
from sitegen.importers.wordpress import read
from sitegen.problems import AuthorError

URL = "https://example.org/club"
UPLOADS = f"{URL}/wp-content/uploads"


def item(number, slug, text="", more="", meta=(), title="", link="", **fields):
    fields = {"post_type": "post", "status": "publish", "post_date": "2020-03-14 19:30:00", **fields}
    more += "".join(f"<wp:{name}>{value}</wp:{name}>" for name, value in fields.items())
    for key, value in meta:
        more += f"<wp:postmeta><wp:meta_key>{key}</wp:meta_key><wp:meta_value>{value}</wp:meta_value></wp:postmeta>"
    return (
        f"<item><title>{title or slug}</title><link>{URL}{link or f'/2020/03/{slug}/'}</link>"
        f"<dc:creator>ann</dc:creator><wp:post_id>{number}</wp:post_id><wp:post_name>{slug}</wp:post_name>{more}"
        f"<content:encoded><![CDATA[{text}]]></content:encoded></item>\n"
    )


def picture(folder, number, name, **fields):
    (folder / "uploads").mkdir(exist_ok=True)
    Image.new("RGB", (8, 8)).save(folder / "uploads" / name)
    return item(number, f"picture-{number}", post_type="attachment", attachment_url=f"{UPLOADS}/{name}", **fields)


def export(folder, *items):
    """The first item is on line 3."""
    path = folder / "club.xml"
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel>'
        f"<title>Club</title><link>{URL}</link><wp:author><wp:author_login>ann</wp:author_login>"
        "<wp:author_display_name>Ann Lee</wp:author_display_name></wp:author>\n"
        f"{''.join(items)}</channel></rss>",
        encoding="utf-8",
    )
    return path


def lines_with(site, words):
    return [leftover.where.line for leftover in site.leftovers if words in leftover.message]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("One\ntwo\n\nThree<br>", "One\\\ntwo\n\nThree"),
        ("<!-- wp:paragraph -->\n<p>One\ntwo</p>\n<!-- /wp:paragraph -->", "One\ntwo"),
        ("<b>One\n\nTwo</b>", "**One**\n\n**Two**"),
        ("1. Ann\n1. Bob", "1\\. Ann\\\n1\\. Bob"),
        ('[he said <a href="https://a.org/">so</a>]', "\\[he said [so](https://a.org/)\\]"),
        ('<a href="#r1">Go</a><h2 id="r1">Round 1</h2>', "[Go](#round-1)\n\n## Round 1"),
        ('<a href="/club/2020/03/a/#comment-5">Bob</a>', "[Bob](/club/2020/03/a/)"),
        ("One<br><br>Two", "One\n\nTwo"),
        ('<a href="//a.org">a<a> <a href="//b.org">b</a> c', "[a](//a.org) [b](//b.org) c"),
        ("<b>Result:</b>won", "<strong>Result:</strong>won"),
        ("# 8/5* [sic] &lt;b&gt; a_b", "\\# 8/5\\* \\[sic\\] \\<b> a_b"),
        ("<ul>\n<li>a</li>\n<li>b</li>\n</ul>", "- a\n- b"),
        ("a<!--more-->b", "a\n\n<!-- more -->\n\nb"),
        ("<table><tr><td>a|b</td></tr><tr><td>1</td></tr></table>", "| a\\|b |\n| --- |\n| 1 |"),
        ("<pre>[gallery]\n\n\nx</pre>", "```\n[gallery]\n\n\nx\n```"),
        ("[embed]https://youtu.be/a_b_[/embed]", "https://youtu.be/a_b_"),
        ('<iframe src="//www.youtube.com/embed/abcdefghijk"></iframe>', "https://www.youtube.com/watch?v=abcdefghijk"),
        ("See\n[pgn]1. e4<br />\ne5[/pgn]\nthis", "See\n\n```chess\n1. e4\ne5\n```\n\nthis"),
        ("<b>[pgn]1. e4[/pgn]</b>", "```chess\n1. e4\n```"),
        ("<h2>Game [pgn]1. e4[/pgn]</h2>", "## Game\n\n```chess\n1. e4\n```"),
        ("<table><tr><td>[pgn]1. e4[/pgn]</td></tr></table>", "```chess\n1. e4\n```"),
    ],
)
def test_html_becomes_markdown(tmp_path, html, markdown):
    (page,) = read(export(tmp_path, item(1, "a", html))).pages
    assert page.body.strip() == markdown


def test_what_needs_wordpress_is_listed_by_line_and_not_shown(tmp_path):
    text = '[pgn]1. e4\ne5[/pgn]\n[box color="red"]Kept[/box]\n<!-- wp:latest-posts /-->\n<script>x()</script>'
    comment = "<wp:comment><wp:comment_approved>1</wp:comment_approved></wp:comment>"
    site = read(export(tmp_path, item(1, "a", text, comment), item(2, "b", post_type="event")))
    assert site.pages[0].body.split("```")[-1].strip() == "Kept"
    found = [lines_with(site, words) for words in ("comments", "[box", "latest-posts", "<script>", "event")]
    assert found == [[3], [5], [6], [7], [8]]


@pytest.mark.parametrize(
    "fields", [{"status": "draft"}, {"status": "pending"}, {"status": "private"}, {"post_password": "secret"}]
)
def test_what_was_not_public_is_held_back_with_its_files(tmp_path, fields):
    source = export(tmp_path, item(1, "prep", **fields), picture(tmp_path, 2, "prep.png", post_parent=1))
    site = read(source)
    assert site.pages[0].front_matter["draft"] is True
    assert (site.files, site.menu) == ([], [])


def test_without_an_uploads_folder_the_report_says_how_to_get_one(tmp_path):
    site = read(export(tmp_path, item(1, "a", f'Text\n<img src="{UPLOADS}/a.png">')))
    assert site.pages[0].body.strip() == "Text"
    assert lines_with(site, "uploads/a.png is missing") == [4]
    assert any("wp-content/uploads" in leftover.hint for leftover in site.leftovers)


def test_an_upload_of_a_blog_in_a_network_keeps_its_address(tmp_path):
    (tmp_path / "uploads/2020/03").mkdir(parents=True)
    (tmp_path / "uploads/2020/03/a.pdf").write_text("rules")
    site = read(export(tmp_path, item(1, "a", f'<a href="{URL}/files/2020/03/a.pdf">a</a>', status="draft")))
    assert [file.address for file in site.files] == ["/files/2020/03/a.pdf"]


def test_no_file_outside_the_uploads_folder_is_copied(tmp_path):
    (tmp_path / "uploads").mkdir()
    site = read(export(tmp_path, item(1, "a", f'<a href="{UPLOADS}/../club.xml">a</a>', status="draft")))
    assert site.files == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-30], "stops before its end"),
        (lambda text: text.replace("Club", "A & B"), "damaged"),
        (lambda text: text.replace("<rss", '<!DOCTYPE rss [<!ENTITY a "b">]><rss'), "DOCTYPE"),
        (lambda text: "<html></html>", "not a WordPress export"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(tmp_path, spoil, message):
    source = export(tmp_path, item(1, "a"))
    source.write_text(spoil(source.read_text()))
    with pytest.raises(AuthorError, match=message):
        read(source)


def test_litter_from_plugins_and_pasting_does_no_harm(tmp_path):
    source = export(tmp_path, item(1, "a", "Caf\x0bé"))
    source.write_bytes(b"\nNotice: old plugin\n" + source.read_bytes() + b"cached")
    (page,) = read(source).pages
    assert (page.body.strip(), page.line) == ("Café", 5)


def test_a_blog_imports_and_builds_with_its_addresses(tmp_path):
    terms = '<category domain="category" nicename="u12">Under 12</category>'
    terms += '<category domain="post_tag" nicename="cup">Cup</category>'
    text = (
        f'[caption id="a"]<img src="{UPLOADS}/a-300x200.png" alt="Cup"> The "cup"[/caption]\n\n'
        f'<a href="{URL}/?page_id=3">Rules</a>\n\n[gallery ids="8,9"]'
    )

    def entry(number, page, parent):
        meta = {"type": "post_type", "object_id": page, "menu_item_parent": parent}
        meta = [(f"_menu_item_{key}", value) for key, value in meta.items()]
        return item(number, "", meta=meta, post_type="nav_menu_item")

    source = export(
        tmp_path,
        "<wp:category><wp:category_nicename>youth</wp:category_nicename></wp:category><wp:category>"
        "<wp:category_nicename>u12</wp:category_nicename><wp:category_parent>youth</wp:category_parent></wp:category>",
        item(1, "final", text, terms, [("_wp_old_slug", "semi"), ("_thumbnail_id", 9)], title="A &amp;amp; B"),
        item(2, "about", post_type="page", link="/about/"),
        item(3, "rules", post_type="page", link="/about/rules.html", post_parent=2),
        item(4, "plain", link="/?p=4"),
        item(5, "gone", status="trash"),
        item(6, "prep", f'<img src="{UPLOADS}/c.png">', status="private"),
        picture(tmp_path, 7, "c.png", post_parent=6),
        picture(tmp_path, 8, "a.png"),
        picture(tmp_path, 9, "b.png", more="<excerpt:encoded>The hall</excerpt:encoded>"),
        entry(10, 2, 0),
        entry(11, 3, 10),
    )
    new = tmp_path / "new"
    assert main(["import", str(source), str(new)]) == 0
    _, head, body = (new / "content/posts/final.md").read_text().split("---\n")
    keys = yaml.safe_load(head)
    assert (keys["title"], keys["author"], keys["tags"]) == ("A & B", "Ann Lee", ["Under 12", "Cup"])
    assert keys["image"] == "../wp-content/uploads/b.png"
    assert '![Cup](../wp-content/uploads/a.png "The \\"cup\\"")' in body
    assert "[Rules](../about/rules.md)" in body
    assert tomllib.loads((new / "sitegen.toml").read_text())["menu"][0]["url"] == "about/index.md"
    assert "/ p=4 /posts/plain/ 301!" in (new / "content/netlify-redirects.txt").read_text()

    assert main(["build", str(new), "--strict", "-j", "1"]) == 0
    output = new / "output"
    for address in ("2020/03/final", "2020/03/semi", "about", "posts/plain", "tags/under-12", "authors/ann-lee"):
        assert (output / address / "index.html").is_file()
    assert (output / "about/rules.html").is_file()
    assert "The hall" in (output / "2020/03/final/index.html").read_text()
    assert "url=../../../tags/under-12/" in (output / "category/youth/u12/index.html").read_text()
    assert "url=../../authors/ann-lee/" in (output / "author/ann/index.html").read_text()
    for address in ("2020/03/gone", "2020/03/prep", "wp-content/uploads/c.png"):
        assert not (output / address).exists()
