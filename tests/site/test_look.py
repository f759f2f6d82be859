"""A logo, an accent colour, submenus, footer links and lead pictures."""

import random
import re

import pytest
from helpers import SCHOLAR, fence
from PIL import Image

from sitegen.content.accent import parse_accent

POST = "---\ndate: 2020-01-01\nimage: {}\nimage_alt: The <winners>\n{}---\n"


def contrast(*colors):
    def luminance(color):
        linear = [c / 3294.6 if c <= 10 else ((c + 14.025) / 269.025) ** 2.4 for c in bytes.fromhex(color[1:])]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(luminance, colors)) / min(map(luminance, colors))


def test_any_accent_is_legible_on_every_paper():
    chance = random.Random(1)
    for color in ["white", "#000", "Yellow", "00f", *(f"#{chance.getrandbits(24):06x}" for _ in range(200))]:
        accent = parse_accent(color)
        assert all(contrast(accent.light, paper) >= 4.5 for paper in ("#fbf8f1", "#f3ede0", "#ffffff", "#f0f5f2"))
        assert all(contrast(accent.dark, paper) >= 4.5 for paper in ("#1c1a17", "#27241f", "#131917", "#1c2521"))
        assert contrast(accent.banner, "#ffffff") >= 4.5
    assert parse_accent("navy").light == "#000080"


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('accent = "red; }"', "is not a colour"),
        ('logo = "crets.png"', "crest.png"),
        ('favicon = "p.md"', "no picture"),
        ('[[footer]]\ntitle = "A"', "needs a title and a url"),
        ('[[footer]]\ntitle = "A"\nurl = "gone.md"', "gone.md"),
        ('[[menu]]\ntitle = "A"\nitems = [{title = "B", url = "gone.md"}]', "gone.md"),
        ('[[menu]]\ntitle = "A"\nitems = [{title = "B", url = "p.md", items = []}]', "only the menu's top"),
        ('[[menu]]\ntitle = "A"\nurl = "p.md"\nlogo = "crest.png"', "move it above"),
    ],
)
def test_a_mistake_is_explained(site, settings, said):
    (problem,) = site.add({"sitegen.toml": settings, "crest.png": b"", "p.md": "Text"}).problems()
    assert said in str(problem) and problem.where.file == "sitegen.toml"


def test_a_lead_picture_is_the_card_and_the_thumbnail(site):
    site.add({"sitegen.toml": 'base_url = "https://example.org/"\n[images]\nfiles = "none"', "news/our cup.jpg": b""})
    site.add({"news/a.md": POST.format("our cup.jpg", "") + fence("chess", SCHOLAR)}).build()
    assert 'src="../our%20cup.jpg" alt="The &lt;winners&gt;"' in site.html("news/a")
    assert 'og:image" content="https://example.org/news/our%20cup.jpg"' in site.html("news/a")
    assert "og:image:width" not in site.html("news/a")
    assert 'src="news/our%20cup.jpg"' in site.html()


def test_a_large_lead_picture_comes_in_smaller_copies(site):
    Image.new("RGB", (2400, 1200), "teal").save(site.folder / "content/cup.jpg")
    html = site.page(POST.format("cup.jpg", ""))
    assert 'width="2400" height="1200"' in html and 'srcset="sized/cup' in html
    with Image.open(site.output / re.search(r'<img src="([^"]+)', site.html())[1]) as thumbnail:
        assert thumbnail.width < 800


def test_a_missing_lead_picture_is_a_notice_until_it_comes(site):
    html = site.page(POST.format("/cup.jpg", ""))
    assert "cup.jpg" not in html and "look.css" not in html
    assert [problem.severity for problem in site.problems()] == ["notice"]
    site.add({"cup.jpg": b""}).build()
    assert "lead-picture" in site.html("p")


def test_a_drafts_lead_picture_stays_private(site):
    site.add({"cup.jpg": b"", "index.md": "Text", "a.md": POST.format("cup.jpg", "draft: true\n")}).build()
    assert not (site.output / "cup.jpg").exists()
