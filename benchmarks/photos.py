"""A gallery of photos as a phone saves them. PHOTOS=40 measures fewer than the usual 200."""

import os

import numpy as np
from PIL import Image

from benchmarks.measure import SITEGEN, cold_build, cost


def gallery_site(site, count):
    party = site / "content/party"
    party.mkdir(parents=True)
    # Enlarged noise, which makes a file about as large as a camera's.
    noise = np.random.default_rng(0).integers(0, 256, (756, 1008, 3), dtype=np.uint8)
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N", 2: (52.0, 22.0, 7.0)}
    Image.fromarray(noise).resize((4032, 3024)).save(party / "0.jpg", quality=70, exif=exif)
    for number in range(1, count):
        os.link(party / "0.jpg", party / f"{number}.jpg")
    (site / "content/index.md").write_text("```gallery\nfiles: party/*.jpg\n```\n")
    return site


def gallery(folder):
    count = int(os.environ.get("PHOTOS", 200))
    site = gallery_site(folder / "site", count)
    megabytes = (site / "content/party/0.jpg").stat().st_size / 1e6
    spent, again = cold_build(site, memory=True), cost(*SITEGEN, "build", site)
    yield (
        f"{count} photos of 12 megapixels, {megabytes:.1f} MB each: {spent.wall:.1f} s, "
        f"{spent.cpu:.1f} s of CPU, {spent.megabytes:.0f} MB; built again in {again.cpu:.1f} s of CPU"
    )
