"""Posts and pages with their front matter, and the lists that WordPress made of them."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from sitegen.importers.embedded_games import front_matter_games
from sitegen.importers.model import MenuEntry, OldFile, OldPage, OldSite
from sitegen.importers.wordpress.addresses import Addresses, ancestry, former_addresses, heading_anchors
from sitegen.importers.wordpress.content import Blog, Post
from sitegen.importers.wordpress.export import Element, Export, plain, read_export
from sitegen.importers.wordpress.menu import read_menu
from sitegen.importers.wordpress.to_markdown import markdown
from sitegen.importers.wordpress.uploads import Uploads
from sitegen.problems import Location, quoted
from sitegen.source import slugify

_REDIRECTS = "netlify-redirects.txt"
# These are parts of other things, or of the theme.
_NOT_CONTENT = ("attachment", "nav_menu_item", "revision", "custom_css", "customize_changeset", "oembed_cache")
_DELETED = ("trash", "auto-draft")


def read(source: Path) -> OldSite:
    """Raises AuthorError."""
    site = OldSite("WordPress")
    export = read_export(source, site.leftovers)
    channel = export.channel
    site.title = plain(channel["title"])
    if (url := channel["wp:base_blog_url"] or channel["link"]).startswith(("http://", "https://")):
        site.base_url = url.rstrip("/") + "/"
    site.settings = {"description": plain(channel["description"]), "language": channel["language"].lower()}

    by_type: dict[str, list[Element]] = defaultdict(list)
    for item in channel.all("item"):
        if item["wp:status"] not in _DELETED:
            by_type[item["wp:post_type"] or "post"].append(item)
    reusable = {item["wp:post_id"]: item["content:encoded"] for item in by_type["wp_block"] if _is_public(item)}
    blog = Blog(site, Uploads(source.parent, site, by_type["attachment"]), Addresses(site), reusable)
    reader = _Reader(export, blog)
    reader.read_pages([*by_type["page"], *by_type["post"]])
    site.menu = read_menu(export, blog, reader.read_lists())
    reader.list_other_types(by_type)
    reader.keep_attachments()
    reader.keep_numbers()
    blog.addresses.add_forwarding_pages()
    blog.uploads.list_missing(export.name)
    return site


def _is_public(item: Element) -> bool:
    """A scheduled post counts: the build holds it back until its date."""
    return item["wp:status"] in ("publish", "future") and not item["wp:post_password"]


def _slug(item: Element) -> str:
    return slugify(unquote(item["wp:post_name"]) or plain(item["title"])) or slugify(item["wp:post_id"]) or "page"


def _terms(item: Element) -> list[Element]:
    return [term for term in item.all("category") if term.attributes.get("domain") in ("category", "post_tag", "tag")]


class _Reader:
    def __init__(self, export: Export, blog: Blog) -> None:
        self._export, self._blog, self._site = export, blog, blog.site
        self._items = {item["wp:post_id"]: item for item in export.channel.all("item")}
        self._authors = {
            author["wp:author_login"]: plain(author["wp:author_display_name"])
            for author in export.channel.all("wp:author")
        }
        self._published: list[tuple[Element, OldPage]] = []

    def read_pages(self, items: list[Element]) -> None:
        addresses = self._blog.addresses
        parents = {item["wp:post_parent"] for item in items if item["wp:post_type"] == "page"}
        pages = [(item, self._page(item, item["wp:post_id"] in parents)) for item in items]
        self._published = [(item, page) for item, page in pages if _is_public(item) and item["wp:status"] != "future"]
        addresses.by_number = {item["wp:post_id"]: page.address for item, page in self._published}
        for item, page in pages:
            for address in filter(None, (page.address, *page.aliases)):
                addresses.anchors[address.rstrip("/")] = heading_anchors(item["content:encoded"])
        for number, item in self._blog.uploads.attachments.items():
            for key in filter(None, (number, addresses.own(item["link"]).rstrip("/"))):
                addresses.attachment_pages[key] = item["wp:attachment_url"]
        for item, page in pages:
            content = item.first("content:encoded")
            page.body = markdown(Post(self._blog, item, page.path, self._export.where(content)), content.text)
            self._add_custom_fields(item, page)
            self._list_what_stays_behind(item, page)
            self._site.pages.append(page)

    def _page(self, item: Element, has_children: bool) -> OldPage:
        """All but its text, which may link to any other."""
        address = self._blog.addresses.own(item["link"])
        if item["wp:post_type"] != "page":
            path = f"posts/{_slug(item)}"
        elif address == "/":
            path = "index"
        else:
            path = "/".join(map(_slug, ancestry(item, self._items, "wp:post_parent")))
        aliases = former_addresses(item, address) if address else []
        if address == "/" and item["wp:post_name"]:
            aliases.append(f"/{_slug(item)}/")
        if not address and _is_public(item):
            is_taken = any(page_address == f"/{path}/" for page_address in self._blog.addresses.by_number.values())
            address = f"/{path}-{item['wp:post_id']}/" if is_taken else f"/{path}/"
        self._blog.addresses.by_number[item["wp:post_id"]] = address
        # Only a public index: a held-back one would take the files of its folder with it.
        is_index = has_children and item["wp:post_type"] == "page" and path != "index" and _is_public(item)
        return OldPage(
            self._export.name,
            f"{path}/index.md" if is_index else f"{path}.md",
            address,
            front_matter=self._front_matter(item),
            aliases=aliases,
            line=item.line,
            source_text=self._export.source_text(item),
        )

    def _front_matter(self, item: Element) -> dict[str, Any]:
        keys: dict[str, Any] = {"title": plain(item["title"])}
        if item["wp:post_type"] == "page":
            keys["order"] = item.number("wp:menu_order") or None
        else:
            day, changed = item["wp:post_date"], item["wp:post_modified"]
            keys["date"] = None if day.startswith("0000") else day
            keys["updated"] = changed if keys["date"] and changed[:10] > day[:10] else None
            keys["author"] = self._authors.get(item["dc:creator"]) or item["dc:creator"]
            keys["tags"] = list({slugify(name): name for term in _terms(item) if (name := plain(term.text))}.values())
        keys["summary"] = plain(item["excerpt:encoded"])
        if lead := self._blog.uploads.attachments.get(item.meta.get("_thumbnail_id", "")):
            address = self._blog.uploads.address(lead["wp:attachment_url"], self._export.where(item))
            keys["image"] = address and self._blog.addresses.url(address)
        if not _is_public(item):
            keys["draft"] = True
        return keys

    def _add_custom_fields(self, item: Element, page: OldPage) -> None:
        fields = {key: value for key, value in item.meta.items() if not key.startswith("_") and value}
        games = front_matter_games(fields, page.where(), self._site.leftovers)
        page.body = "\n\n".join([page.body, *games.values()])
        if others := {key: value for key, value in fields.items() if key not in games}:
            page.front_matter["extra"] = others

    def _list_what_stays_behind(self, item: Element, page: OldPage) -> None:
        title = quoted(page.front_matter["title"])
        if item["wp:post_password"] or item["wp:status"] == "private":
            what = f"{title} was private or had a password, which a static site cannot have, so it is held back"
            self._site.leave(page.where(), what, f"to show it to everyone, remove draft from content/{page.path}")
        if comments := [comment for comment in item.all("wp:comment") if comment["wp:comment_approved"] == "1"]:
            what = f"the comments on {title} are left out ({len(comments):,})"
            to_do = f"copy any that you want to keep into content/{page.path}"
            self._site.leave(self._export.where(comments[0]), what, to_do)

    def read_lists(self) -> dict[str, MenuEntry]:
        """Notes where each category, tag, author and month now is. Gives the categories and tags by ID."""
        channel, lists = self._export.channel, self._blog.addresses.lists
        categories = {category["wp:category_nicename"]: category for category in channel.all("wp:category")}
        for item, page in self._published:
            if item["wp:post_type"] == "page":
                continue
            for term in _terms(item):
                slug, name = term.attributes.get("nicename", ""), slugify(plain(term.text))
                if not (slug and name):
                    continue
                is_category = term.attributes["domain"] == "category"
                lists[f"/{'category' if is_category else 'tag'}/{unquote(slug)}/"] = f"/tags/{name}/"
                if is_category and slug in categories:
                    line = ancestry(categories[slug], categories, "wp:category_parent")
                    slugs = [unquote(category["wp:category_nicename"]) for category in line]
                    lists[f"/category/{'/'.join(slugs)}/"] = f"/tags/{name}/"
                    # A category with posts only in those below it has no tag of its own.
                    for depth in range(1, len(slugs)):
                        lists.setdefault(f"/category/{'/'.join(slugs[:depth])}/", "/tags/")
            if author := slugify(page.front_matter["author"]):
                lists[f"/author/{slugify(item['dc:creator'])}/"] = f"/authors/{author}/"
            year, month = item["wp:post_date"][:4], item["wp:post_date"][5:7]
            if (year + month).isdecimal():
                lists[f"/{year}/"] = lists[f"/{year}/{month}/"] = "/posts/"

        terms = [(term["wp:term_id"], "category", term["wp:cat_name"], slug) for slug, term in categories.items()] + [
            (term["wp:term_id"], "tag", term["wp:tag_name"], term["wp:tag_slug"]) for term in channel.all("wp:tag")
        ]
        return {
            number: MenuEntry(plain(name), self._blog.addresses.url(new))
            for number, kind, name, slug in terms
            if (new := lists.get(f"/{kind}/{unquote(slug)}/"))
        }

    def list_other_types(self, by_type: dict[str, list[Element]]) -> None:
        for kind, items in by_type.items():
            if kind not in ("post", "page", *_NOT_CONTENT) and not kind.startswith("wp_"):
                for item in items:
                    what = f"{quoted(plain(item['title']))} is a plugin's {kind}, not a post or page, so it is left out"
                    self._site.leave(self._export.where(item), what, "make a page of it, if readers need it")

    def keep_attachments(self) -> None:
        """Other sites may link to a file that no page shows. Those of held-back posts are not published this way."""
        for item in self._blog.uploads.attachments.values():
            parent = item["wp:post_parent"]
            if item["wp:status"] != "private" and (parent in ("", "0") or parent in self._blog.addresses.by_number):
                self._blog.uploads.address(item["wp:attachment_url"], self._export.where(item))

    def keep_numbers(self) -> None:
        rules = [
            f"/ {'page_id' if item['wp:post_type'] == 'page' else 'p'}={item.number('wp:post_id')} "
            f"{quote(page.address)} 301!\n"
            for item, page in self._published
            if page.address != "/"
        ]
        if not rules:
            return
        self._site.files.append(OldFile(f"/{_REDIRECTS}", "".join(rules).encode()))
        self._site.leave(
            Location(self._export.name),
            "addresses such as /?p=12 now lead to the home page, since a static host ignores what follows the ?",
            f"links within the site are corrected; for those from elsewhere, content/{_REDIRECTS} has a rule for\n"
            "each page: on Netlify rename it to _redirects, and on other hosts use it as a list or delete it",
        )
        self._site.leave(
            Location(self._export.name), "the feed was at /feed/, and is now /feed.xml", "redirect it at your host"
        )
