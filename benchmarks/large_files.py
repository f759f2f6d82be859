"""A site with a 1 GB video, beside the same site without it."""

import random

from helpers import Site

from benchmarks.measure import SITEGEN, cold_build, cost


def video(folder):
    site = Site(folder / "site").add({"index.md": "# Club night"})
    without = cold_build(site.folder, memory=True)
    megabyte = random.Random(1).randbytes(1_000_000)
    with open(site.folder / "content/final.mp4", "wb") as file:
        for _ in range(1_000):
            file.write(megabyte)
    cold = cold_build(site.folder, memory=True)
    again = cost(*SITEGEN, "build", site.folder)
    checked = cost(*SITEGEN, "check", site.folder, memory=True)
    yield f"cold build: {cold.cpu:.1f} s CPU, {cold.megabytes:.0f} MB; check: {checked.megabytes:.0f} MB"
    yield f"without the video: {without.cpu:.1f} s CPU, {without.megabytes:.0f} MB"
    yield f"with nothing changed: {again.cpu:.1f} s CPU"
