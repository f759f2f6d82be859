"""Captions, widths and the `gallery` fence. Add to this file, but never change what is here."""

from PIL import Image

PAGE = """![A cup](cup.jpg "Ours"){width=300}

![A cup](cup.jpg){width=50%}

```gallery
files: party/*.jpg
```

```gallery
caption: The party
files:
  - party/1.jpg
  - file: cup.jpg
    caption: At last
    alt: Silver
```
"""


def test_the_syntax_and_the_addresses(site):
    site.add({"a.md": PAGE})
    (site.folder / "content/party").mkdir()
    for name in ("cup.jpg", "party/1.jpg"):
        Image.new("RGB", (600, 400)).save(site.folder / "content" / name)
    site.build()
    html = site.html("a")
    for shown in (">Ours<", 'width="300"', "width:50%", ">The party<", ">At last<", 'alt="Silver"'):
        assert shown in html
    for name in ("cup.jpg", "party/1.jpg"):
        assert (site.output / name).read_bytes() == (site.folder / "content" / name).read_bytes()
