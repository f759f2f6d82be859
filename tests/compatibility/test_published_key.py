"""The `published` key. Add to this file, but never change what is here."""


def test_only_a_no_holds_a_page_back(site):
    site.add({f"{value}.md": f"---\npublished: {value}\n---\nText" for value in ("false", "true", "2020-01-02")})
    site.build()
    assert not (site.output / "false").exists()
    assert "Text" in site.html("true")
    assert "Text" in site.html("2020-01-02")
