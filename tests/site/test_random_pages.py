"""Whole pages, put together at random and mangled, give a site or messages and never a fault of ours."""

import random

import fuzz
import fuzz_pages

from sitegen.blocks.fence import fence_types, known_keys


def test_random_pages_go_through_a_whole_site():
    sites = [fuzz_pages.random_site(random.Random(seed), fuzz.mangled) for seed in range(60)]
    outcomes = {fuzz_pages.exercise(files, draws=number < 3) for number, files in enumerate(sites)}
    assert outcomes == {True, False}


def test_the_pages_use_every_key():
    for kind in fence_types().values():
        if kind.game.name in fuzz_pages.KEYS:
            assert set(known_keys(kind)) <= {*fuzz_pages.SHARED_KEYS, *fuzz_pages.KEYS[kind.game.name]}
