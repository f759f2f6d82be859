"""Feeds and the sitemap are well-formed, whatever the text holds."""

import json
from xml.etree import ElementTree

import feedparser
import pytest

BASE = "https://example.org/a&b/"
ATOM = {"": "http://www.w3.org/2005/Atom"}
MARKUP = "<b> & ]]> \"double\" 'single' &amp; <!-- ♞ 😀"


def _post(site, text):
    quoted = json.dumps(text, ensure_ascii=False).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
    head = f"title = {quoted}\nsummary = {quoted}\nauthors = [{quoted}]\ntags = [{quoted}]\ndate = 2020-01-02"
    site.add({"sitegen.toml": f"title = {quoted}", "q&a.md": f"+++\n{head}\n+++\n{text}"})
    site.build(base_url=BASE, strict=False)


@pytest.mark.parametrize("character", ["\x01", "\x08", "\x0b", "\x0c", "\x1b", "\ufffe", "\uffff"], ids=ascii)
def test_a_character_that_xml_forbids_spoils_no_feed(site, character):
    _post(site, f"before{character}after")
    files = list(site.output.rglob("*.xml"))
    assert len(files) == 3  # the site's feed, the tag's, and the sitemap
    for file in files:
        ElementTree.parse(file)
    (entry,) = feedparser.parse(site.output / "feed.xml").entries
    for text in (entry.title, entry.summary, entry.author, entry.tags[0].term, entry.content[0].value):
        assert "before" in text and "after" in text


def test_markup_stays_text(site):
    _post(site, MARKUP)
    feed = ElementTree.parse(site.output / "feed.xml")
    assert feed.findtext("title", namespaces=ATOM) == MARKUP
    for path in ("entry/title", "entry/summary"):  # front matter may hold entities
        assert feed.findtext(path, namespaces=ATOM) == MARKUP.replace("&amp;", "&")
    assert feed.find("entry/category", ATOM).get("term") == MARKUP
    assert f"{BASE}q%26a/" in [url.text for url in ElementTree.parse(site.output / "sitemap.xml").findall("*/{*}loc")]


@pytest.mark.parametrize(
    ("date", "published"), [("1858-10-21", "1858-10-20T23:50:39+00:00"), ("2020-01-02", "2020-01-02T00:00:00+01:00")]
)
def test_a_date_has_an_offset_in_whole_minutes(site, date, published):
    site.add({"sitegen.toml": 'timezone = "Europe/Paris"', "p.md": f"---\ndate: {date}\n---\nText"})
    site.build(base_url=BASE)
    assert ElementTree.parse(site.output / "feed.xml").findtext("entry/published", namespaces=ATOM) == published
