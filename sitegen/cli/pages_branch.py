"""The branch of a git remote that a host publishes, and how a built site gets there."""

from __future__ import annotations

import os
import shutil
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sitegen.build.manifest import MANIFEST
from sitegen.problems import AuthorError, Location, quoted, suggest

CNAME = "CNAME"

_HERE = Location("sitegen deploy")
_GENERATOR_SETTINGS = {"sitegen.toml", "_config.yml", "hugo.toml", "hugo.yaml", "config.toml", "mkdocs.yml"}
_PLACEHOLDERS = {CNAME, ".nojekyll", ".gitignore", ".gitkeep", "README.md", "LICENSE"}
_NO_SUCH_BRANCH = 2  # the status of git ls-remote --exit-code


@dataclass(frozen=True)
class PagesBranch:
    """Its methods raise AuthorError. They change none of the user's own branches, nor the files being worked on."""

    folder: Path
    remote: str
    name: str

    def check(self) -> None:
        """All that can be known without reaching the remote."""
        if not shutil.which("git"):
            hint = "install it from https://git-scm.com/, or run sitegen build and upload output/ yourself"
            raise AuthorError(_HERE, "git is not installed", hint)
        if (found := self._git("rev-parse", "--git-dir")).returncode:
            hint = "in the site's folder, run: git init, and then: git remote add origin ADDRESS"
            raise AuthorError(_HERE, f"{self.folder} is not in a usable git repository: {_said(found)}", hint)
        remotes = self._answer("remote").split()
        if self.remote not in remotes:
            hint = f"make a repository at your host, and run: git remote add {self.remote} ADDRESS"
            if remotes:
                hint = f"choose one with --remote: {suggest(self.remote, remotes)}"
            raise AuthorError(_HERE, f"this repository has no remote {quoted(self.remote)}", hint)
        if self._answer("check-ref-format", "--branch", self.name) != self.name or not self.name:
            raise AuthorError(_HERE, f"{quoted(self.name)} cannot be a branch's name", "use one such as gh-pages")
        for part, example in (("name", '"Your Name"'), ("email", "you@example.org")):
            if not os.environ.get(f"GIT_COMMITTER_{part.upper()}", self._answer("config", f"user.{part}")):
                hint = f"run: git config --global user.{part} {example}"
                raise AuthorError(_HERE, f"git does not know your {part}, which it records with each change", hint)
        # The sources may not have been pushed yet. In another repository, their branch's name is free.
        home_of_sources = self._answer("config", f"branch.{self.name}.remote") or "origin"
        if self.remote == home_of_sources or len(remotes) == 1:
            if self._answer("branch", "--show-current") == self.name:
                raise self._holds_sources()
            self._refuse_sources(f"refs/heads/{self.name}")

    @contextmanager
    def fetched(self) -> Iterator[str]:
        """Gives the name of a temporary branch that stands where the remote's does, if the remote has one."""
        copy = f"sitegen-deploy-{uuid.uuid4().hex}"
        try:
            listed = self._git("ls-remote", "--exit-code", self.remote, f"refs/heads/{self.name}")
            if listed.returncode != _NO_SUCH_BRANCH:
                self._reach("fetch", "--no-tags", self.remote, f"refs/heads/{self.name}:refs/heads/{copy}")
                self._refuse_sources(copy)
            yield copy
        finally:
            self._git("update-ref", "-d", f"refs/heads/{copy}")

    def publish(self, files: Path, copy: str) -> bool:
        """Commits the folder on top of the fetched `copy`, and pushes it. False if the branch has just these files."""
        from ghp_import import ghp_import

        domain = self._git("cat-file", "blob", f"{copy}:{CNAME}")
        if domain.returncode == 0 and not (files / CNAME).exists():
            (files / CNAME).write_bytes(domain.stdout)
        before = self._answer("rev-parse", "--verify", f"{copy}^{{tree}}")
        with chdir(self.folder):
            ghp_import(str(files), remote=self.remote, branch=copy, mesg="Publish the site", nojekyll=True)
        if self._answer("rev-parse", "--verify", f"{copy}^{{tree}}") == before:
            return False
        self._reach("push", self.remote, f"refs/heads/{copy}:refs/heads/{self.name}")
        return True

    def _refuse_sources(self, branch: str) -> None:
        """Only an earlier built site, or a branch that awaits its first, may be replaced."""
        paths = set(self._answer("ls-tree", "-r", "-z", "--full-tree", "--name-only", branch).split("\0")) - {""}
        if MANIFEST in paths or paths <= _PLACEHOLDERS:
            return
        has_settings = any(path.rpartition("/")[2] in _GENERATOR_SETTINGS for path in paths)
        has_pages = any("/content/" in f"/{path}" and path.endswith(".md") for path in paths)
        if has_settings or has_pages or "index.html" not in paths:
            raise self._holds_sources()

    def _holds_sources(self) -> AuthorError:
        message = f"the branch {self.name} holds sources, which the built site would replace"
        return AuthorError(_HERE, message, "publish to a branch of its own, with --branch and a new name")

    def _reach(self, command: str, *arguments: str) -> None:
        if (done := self._git(command, *arguments)).returncode:
            hint = (
                f"check your connection, and that you may write to {self.remote} (git remote -v); then deploy again\n"
                f"to correct its address: git remote set-url {self.remote} ADDRESS"
            )
            raise AuthorError(_HERE, f"git could not {command} the branch {self.name}: {_said(done)}", hint)

    def _answer(self, *arguments: str) -> str:
        """Empty if git has none."""
        return self._git(*arguments).stdout.decode(errors="replace").strip()

    def _git(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(["git", *arguments], cwd=self.folder, capture_output=True)


def _said(done: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(done.stderr.decode(errors="replace").replace("fatal: ", "").split())
