"""Photos and galleries in a built site."""

import io
import os
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup
from helpers import fence
from PIL import Image, ImageCms, PngImagePlugin

from sitegen.photos import sizes
from sitegen.photos.location import without_location

XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description exif:GPSLatitude="52,22.1N" dc:by="Ann">'
    b"<exif:GPSLongitude>4,53.9E</exif:GPSLongitude></rdf:Description></rdf:RDF></x:xmpmeta>"
)
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def photo(kind="JPEG", size=(1600, 1000), orientation=1, order="<", **options):
    """Blue, with a red top left corner as it is stored."""
    image, exif = Image.new("RGB", size, "blue"), Image.Exif()
    image.paste("red", (0, 0, size[0] // 4, size[1] // 4))
    exif.endian = order
    exif[0x0112], exif[0x8825] = orientation, {1: "N", 2: (52.0, 22.0, 7.0), 18: "SECRET-DATUM"}
    image.save(data := io.BytesIO(), kind, exif=exif.tobytes(), xmp=XMP, icc_profile=PROFILE, **options)
    return data.getvalue()


def put(site, files):
    for name, data in files.items():
        file = site.folder / "content" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        os.utime(file, (1e9, 1e9))


def images(site, address="a"):
    return BeautifulSoup(site.html(address), "html.parser").select("main img")


def copies(site, image):
    return [Image.open(site.output / "a" / each.split()[0]) for each in image["srcset"].split(", ")]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_the_location_goes_and_all_else_stays(kind, order):
    texts = PngImagePlugin.PngInfo()
    texts.add_itxt("XML:com.adobe.xmp", XMP.decode(), zip=True)
    data = photo(kind, (60, 40), 6, order, pnginfo=texts)
    clean = without_location(data)
    before, after = Image.open(io.BytesIO(data)), Image.open(io.BytesIO(clean))
    assert before.getexif().get_ifd(0x8825) and not after.getexif().get_ifd(0x8825)
    assert b"GPS" in before.info["xmp"] and b"GPS" not in after.info.get("xmp", b"")
    assert b"SECRET" not in clean and without_location(clean) == clean
    assert (after.tobytes(), after.getexif()[0x0112], after.info["icc_profile"]) == (before.tobytes(), 6, PROFILE)


def test_a_photo_is_upright_in_several_widths(site):
    put(site, {"a.md": '![Cup](<my pics/cup 1.jpg> "At <last>"){width=300}', "my pics/cup 1.jpg": photo(orientation=6)})
    site.build()
    (image,) = images(site)
    assert [image[key] for key in ("width", "height", "loading")] == ["300", "480", "lazy"]
    assert image.parent.figcaption.text == "At <last>"
    made = copies(site, image)
    assert [copy.size for copy in made] == [(480, 768), (960, 1536), (1000, 1600)]
    assert all(copy.getpixel((copy.width - 9, 9))[0] > 200 and not copy.getexif() for copy in made)
    assert made[0].info["icc_profile"] == PROFILE
    assert b"SECRET" not in (site.output / "my-pics/cup 1.jpg").read_bytes()
    assert "gallery" not in site.html("a")


def test_transparency_and_animation_survive(site):
    clear, moving = io.BytesIO(), io.BytesIO()
    Image.new("RGBA", (600, 300), (9, 9, 9, 0)).save(clear, "PNG", compress_level=0)
    Image.new("P", (600, 9), 1).save(moving, "GIF", save_all=True, append_images=[Image.new("RGB", (600, 9), "red")])
    put(site, {"a.md": "![](c.png) ![](m.gif) ![](s.svg){width=50%}", "s.svg": "<svg/>"})
    put(site, {"c.png": clear.getvalue(), "m.gif": moving.getvalue()})
    site.build()
    png, gif, svg = images(site)
    assert copies(site, png)[0].getpixel((5, 5))[3] == 0
    assert not gif.has_attr("srcset") and (site.output / "m.gif").read_bytes() == moving.getvalue()
    assert svg["style"] == "width:50%"


def test_damaged_and_enormous_pictures_get_notices(site, monkeypatch):
    monkeypatch.setattr("sitegen.limits.PHOTO_PIXELS", 2_000_000)
    put(site, {"a.md": "![](cut.jpg)\n![](no.jpg)\n![](big.jpg)", "cut.jpg": photo()[:-999], "no.jpg": "text"})
    put(site, {"big.jpg": photo(size=(2000, 1100))})
    problems = site.attempt().problems
    assert [(problem.severity, problem.where.line) for problem in problems] == [("notice", line) for line in (1, 2, 3)]
    assert len(images(site)) == 3


def test_copies_are_made_once_and_not_by_check(site, monkeypatch):
    put(site, {"a.md": "![](p.jpg)", "p.jpg": photo()})
    site.build()
    monkeypatch.delattr(sizes, "smaller_copy")
    put(site, {"a.md": "New words. ![](p.jpg)"})
    site.build()
    assert not site.problems() and "New words" in site.html("a")


def test_a_gallery_keeps_order_and_follows_its_folder(site):
    small = photo(size=(40, 30))
    text = fence("gallery", "files:\n- file: p/9.jpg\n  caption: Round 1: board #2\n- p/*.jpg")
    put(site, {"a.md": text, "p/10.JPG": small, "p/2.jpg": small, "p/9.jpg": small})
    site.build()
    put(site, {"p/3.jpg": small})
    site.build()
    assert [image["src"] for image in images(site)] == [f"../p/{n}" for n in ("9.jpg", "2.jpg", "3.jpg", "10.JPG")]
    assert "<figcaption>Round 1: board #2<" in site.html("a")


@pytest.mark.parametrize("body", ["files: none/*.jpg", "files: [", "", "files: notes.txt", "files:\n- caption: x"])
def test_a_gallery_with_nothing_to_show_is_reported(site, body):
    put(site, {"a.md": fence("gallery", body)})
    assert [problem.severity for problem in site.attempt().problems] == ["warning"]


def test_a_drafts_gallery_is_private(site):
    small, draft = photo(size=(40, 30)), "---\ndraft: true\n---\n"
    put(site, dict.fromkeys(("secret/1.jpg", "open/1.jpg", "own.jpg", "mine.jpg"), small))
    put(site, {"d.md": draft + fence("gallery", "files:\n- secret/*\n- open/1.jpg\n- own.jpg")})
    put(site, {"a.md": fence("gallery", "files:\n- open/*\n- *.jpg")})
    site.build()
    assert {file.relative_to(site.output).as_posix() for file in site.output.rglob("*.jpg")} == {
        "open/1.jpg",
        "mine.jpg",
    }
    assert len(images(site)) == 2


def test_feeds_and_books_show_a_gallery(site):
    page = "---\ndate: 2020-01-01\npdf: true\n---\n" + fence("gallery", "files: '**/*.jpg'")
    put(
        site, {"a.md": page, "p/1.jpg": photo(), "d/index.md": "---\ndraft: true\n---\n", "d/2.jpg": photo(size=(9, 9))}
    )
    (site.folder / "sitegen.toml").write_text('title = "T"\nbase_url = "https://example.org/"\n')
    site.build()
    feed = "".join(file.read_text("utf-8") for file in site.output.glob("*.xml"))
    assert "https://example.org/a/sized/1-" in feed and "srcset" not in feed
    pdf = (site.output / "a/a.pdf").read_bytes()
    assert pdf.count(b"/DCTDecode") == 1 and b"SECRET" not in pdf


def test_the_preview_makes_a_copy_on_request(site, preview):
    put(site, {"a.md": "![](p.jpg)", "p.jpg": photo()})
    address = f"{preview()}a/"
    image = BeautifulSoup(urlopen(address).read(), "html.parser").select_one("main img")
    assert Image.open(urlopen(address + image["srcset"].split()[0])).size == (480, 300)
    assert b"SECRET" not in urlopen(urljoin(address, image["src"])).read()
