from sitegen.cli import main
from tests.importers.hugo_sites import write_site


def imported(tmp_path, files):
    assert main(["import", str(write_site(tmp_path / "old", files)), str(tmp_path / "new")]) == 0
    return tmp_path / "new"


def test_the_menu_can_be_added_to_as_the_manual_shows(tmp_path):
    menu = "[{title: Teams, children: [{title: First, url: /first.html}]}]"
    new = imported(tmp_path, {"_config.yml": "title: Club", "_data/menu.yml": menu, "first.md": "---\n---\nText"})
    with (new / "sitegen.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[[menu]]\ntitle = "League"\nurl = "https://example.org/"\n')
    assert main(["build", str(new), "--strict", "-j", "1"]) == 0
    home = (new / "output/index.html").read_text("utf-8")
    assert all(label in home for label in ("Teams", ">First<", ">League<"))


def test_the_report_names_what_only_the_old_theme_did(tmp_path):
    files = {
        "_config.yml": "",
        "_posts/2024-03-01-a.md": "---\ntitle: A\nready: false\n---\nAbout $$\\sigma$$.",
        "_posts/2024-03-02-b.md": "---\ntitle: B\nready: true\n---\nThe stakes were $$ and $5.",
    }
    report = (imported(tmp_path, files) / "import-report.txt").read_text("utf-8")
    assert "2024-03-01-a.md:3:1: warning: ready: false may have hidden this page" in report
    assert "2024-03-01-a.md:5:1: warning: formulas" in report
    assert "give no title" in report
    assert "-b.md" not in report
