"""`sitegen deploy`, against a bare repository in a temporary folder, and the address in the starter's workflow."""

import json
import os
import subprocess

import pytest
from helpers import Site, program

from sitegen.cli import main


def git(folder, *arguments):
    return subprocess.run(["git", *map(str, arguments)], cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def remote(site, tmp_path, monkeypatch):
    program("git")
    (tmp_path / "config").write_text("[user]\nname = Tester\nemail = tester@example.org\n")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    git(tmp_path, "init", "--bare", "-b", "main", "remote.git")
    site.add({"index.md": "First", "secret.md": "---\ndraft: true\n---\n", ".well-known/security.txt": "Contact"})
    git(site.folder, "init", "-b", "main")
    git(site.folder, "remote", "add", "origin", tmp_path / "remote.git")
    git(site.folder, "add", ".")
    git(site.folder, "commit", "-m", "Start")
    git(site.folder, "push", "origin", "main")
    return tmp_path / "remote.git"


def deploy(site, *flags):
    return main(["deploy", str(site.folder), *flags])


def test_a_fresh_clone_keeps_the_history_and_the_domain(site, remote, tmp_path, capsys):
    site.build(drafts=True)
    (site.output / "CNAME").write_text("club.example.org")
    (site.output / "left-over.html").write_text("A draft")
    assert deploy(site) == 0
    files = git(remote, "ls-tree", "-r", "--name-only", "gh-pages")
    assert {".nojekyll", "CNAME", "index.html", ".well-known/security.txt"} <= set(files.split())
    assert "secret" not in files and "left-over" not in files

    git(tmp_path, "clone", "--single-branch", remote, "clone")
    clone = Site(tmp_path / "clone").add({"index.md": "Second"})
    assert deploy(clone) == deploy(clone) == 0
    assert "Nothing to publish" in capsys.readouterr().out
    assert git(remote, "rev-list", "--count", "gh-pages") == "2\n"
    assert git(remote, "show", "gh-pages:CNAME") == "club.example.org"
    assert "Second" in git(remote, "show", "gh-pages:index.html")
    assert git(clone.folder, "branch") == "* main\n"


@pytest.mark.parametrize(
    ("before", "flags", "said"),
    [
        ([], ["--branch", "main"], "holds sources"),
        (["push", "origin", "main:gh-pages"], [], "holds sources"),
        (["checkout", "-b", "unpushed"], ["--branch", "unpushed"], "holds sources"),
        ([], ["--branch", "a b"], "cannot be a branch"),
        ([], ["--remote", "orign"], "origin"),
        (["remote", "remove", "origin"], [], "git remote add origin"),
        (["remote", "set-url", "origin", "no-such-folder"], [], "could not fetch"),
        (["config", "--global", "--unset", "user.email"], [], "user.email"),
    ],
)
def test_a_refusal_is_explained_and_changes_nothing(site, remote, capsys, before, flags, said):
    if before:
        git(site.folder, *before)
    branches = git(remote, "show-ref")
    assert deploy(site, *flags) == 1
    assert said in capsys.readouterr().err
    assert git(remote, "show-ref") == branches


def test_a_build_with_errors_is_not_published(site, remote):
    site.build()
    assert deploy(site.add({"index.md": "[Gone](gone.md)"})) == 1
    assert "gh-pages" not in git(remote, "branch")


def test_no_repository_and_no_git(site, monkeypatch, capsys):
    program("git")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(site.folder.parent))
    assert deploy(site) == 1 and "git init" in capsys.readouterr().err
    monkeypatch.setenv("PATH", str(site.folder))
    assert deploy(site) == 1 and "git is not installed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("url", "written"),
    [
        ("https://me:token@example.org/a/sitegen.git?key=token", "https://example.org/a/sitegen.git@abc123"),
        ("ssh://git@example.org:22/a/sitegen.git", "https://example.org/a/sitegen.git@abc123"),
        ("file:///home/me/sitegen", ""),
        ("https://example.org/it's.git", ""),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(tmp_path, monkeypatch, url, written):
    record = tmp_path / "sitegen_games-0.1.0.dist-info/direct_url.json"
    record.parent.mkdir()
    record.write_text(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc123"}}))
    monkeypatch.syspath_prepend(tmp_path)
    assert main(["init", str(tmp_path / "new")]) == 0
    workflow = tmp_path / "new/.github/workflows/pages.yml"
    assert f"vars.SITEGEN_URL || '{written}' }}}}" in workflow.read_text("utf-8")
    subprocess.run([program("actionlint"), workflow], check=True)
