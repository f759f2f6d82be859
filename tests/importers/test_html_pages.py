from bs4 import BeautifulSoup

from sitegen.cli import main
from tests.importers.hugo_sites import write_site


def built(tmp_path, files):
    old, new = write_site(tmp_path / "old", files), tmp_path / "new"
    assert main(["import", str(old), str(new)]) == 0
    assert main(["build", str(new), "--strict", "-j", "1"]) == 0
    return new


def jekyll_page(tmp_path, body):
    new = built(tmp_path, {"_config.yml": "", "results.html": f"---\ntitle: Results\n---\n{body}"})
    return BeautifulSoup((new / "output/results.html").read_text("utf-8"), "html.parser").main


def rows(table):
    return [[cell.get_text(strip=True) for cell in row.find_all(("th", "td"))] for row in table.find_all("tr")]


def test_tables_inside_a_table_stay_tables(tmp_path):
    inner = "<table><tr><td>Year</td><td>Winner</td></tr><tr><td>{}</td><td>Home</td></tr></table>"
    body = f"<table><tr><td><p>Cup</p>{inner.format(1985)}</td><td>Plate{inner.format(1986)}</td></tr></table>"
    page = jekyll_page(tmp_path, body)
    assert [rows(table) for table in page.find_all("table")] == [
        [["Year", "Winner"], ["1985", "Home"]],
        [["Year", "Winner"], ["1986", "Home"]],
    ]
    assert page.get_text().index("Cup") < page.get_text().index("1985") < page.get_text().index("Plate")


def test_cells_stay_in_their_columns_beside_merged_ones(tmp_path):
    body = """<table><tr><td>Round 1</td></tr>
    <tr><td rowspan="2">May</td><td>White</td><td rowspan="9">Home</td><td>1</td></tr>
    <tr><td>Black</td><td>0</td></tr>
    <tr><td colspan="2">Total</td><td>1</td></tr></table>"""
    assert rows(jekyll_page(tmp_path, body).table) == [
        ["Round 1", "", "", ""],
        ["May", "White", "Home", "1"],
        ["", "Black", "", "0"],
        ["Total", "", "", "1"],
    ]


def test_links_still_lead_to_places_within_the_page(tmp_path):
    body = """<p><a href="#Apr-19">April</a> <a href="#old">Older</a> <a href="#cup">Cup</a></p>
    <h2 id="cup">Cup</h2><a name="old"></a><table><tr><td><span id="Apr-19">19 April</span></td></tr></table>"""
    page = jekyll_page(tmp_path, body)
    for words, anchor in {"April": "Apr-19", "Older": "old", "Cup": "cup"}.items():
        assert page.find("a", string=words)["href"].endswith(f"#{anchor}")
        assert len(page.find_all(id=anchor)) == 1


def test_an_unused_taxonomy_gives_way_to_our_list_of_tags(tmp_path):
    new = built(tmp_path, {"hugo.toml": "", "content/posts/a.md": "---\ntitle: A\ncategories: [Cup]\n---\nText"})
    assert "Cup" in (new / "output/tags/index.html").read_text("utf-8")
    assert "tags/index.html" not in (new / "import-report.txt").read_text("utf-8")


def test_a_static_file_in_the_way_of_our_page_is_listed(tmp_path):
    post = "---\ntitle: A\ntags: [Cup]\n---\nText"
    new = built(tmp_path, {"hugo.toml": "", "content/posts/a.md": post, "static/tags/cup/index.html": "<p>Old</p>"})
    assert "tags/cup/index.html: warning: the new site makes a page" in (new / "import-report.txt").read_text("utf-8")
