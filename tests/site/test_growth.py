"""Work grows in step with the input, and what pages share to that end is never stale. Nothing here is timed."""

import cProfile
import os
import random
import re
from collections import Counter

import pytest
from helpers import Site, fence

from benchmarks.shapes import SHAPES, games_by_name, tags_on_one_post, tags_with_feeds
from sitegen.blocks import shared_files
from sitegen.blocks.word_index import WordIndex
from sitegen.build import runner
from sitegen.markdown import document
from sitegen.markdown.search import TextSearch
from sitegen.spellings import Spellings


def calls_to_check(site):
    """By function, the built-in ones too; and the problems."""
    re.purge()  # or the count depends on which patterns earlier tests left compiled
    profile = cProfile.Profile()
    problems = profile.runcall(site.problems)
    calls = Counter()
    for entry in profile.getstats():
        calls[entry.code] += entry.callcount
    return calls, problems


@pytest.mark.parametrize("name", SHAPES)
def test_no_function_is_called_for_each_pair_of_things(tmp_path, name):
    shape, size = SHAPES[name], 64
    few, _ = calls_to_check(Site(tmp_path / "few").add(shape.files(size // 2)))
    many, problems = calls_to_check(Site(tmp_path / "many").add(shape.files(size)))
    assert len(problems) == (size if shape.is_broken else 0)
    # Twice the input is twice the calls, or four times if they go by pairs.
    assert not [function for function, calls in many.items() if calls > max(3.3 * few[function], size * size / 2)]


def test_links_are_found_without_a_search_of_the_page_for_each(tmp_path, monkeypatch):
    searches = []

    class Watched(str):
        def find(self, *arguments):
            searches.append(arguments)
            return super().find(*arguments)

    monkeypatch.setattr(document, "TextSearch", lambda text: TextSearch(Watched(text)))
    site = Site(tmp_path).add(SHAPES["linked_diagrams"].files(20))
    assert not site.problems()
    assert not searches
    site.write("page.md", "<b>Other things are searched for.")
    assert site.problems()
    assert searches


def test_text_search_agrees_with_find():
    chance = random.Random(1)
    text = "".join(chance.choices("({ab", k=500)) + "(" + "a" * 300
    search = TextSearch(text)
    for _ in range(1000):
        offset, start = chance.randrange(len(text)), chance.randrange(len(text))
        written = text[offset : offset + chance.choice((1, 2, 4, 250))] + chance.choice(("", "a"))
        assert search.find(written, start) == text.find(written, start)


def test_a_slip_is_traced_among_thousands_of_names():
    spellings = Spellings(f"games/round-{number}.md" for number in range(6000))
    for number in (7, 123, 4567, 5999):
        assert spellings.nearest(f"games/ruond-{number}.md") == f"games/round-{number}.md"
    assert spellings.nearest("xyzzy") is None


def test_words_are_found_in_any_case():
    index = WordIndex(["YILMAZ, İlker", "Tal, M.", "Italian", "丁立人"])
    assert index.candidates(["ilker", "Yılmaz"], []) == [0]
    assert index.candidates(["tal", "M."], []) == [1]
    assert index.candidates([], ["tal"]) == [1, 2]
    assert index.candidates([], ["立人"]) == [3]


def keeping_times(path, change):
    before = path.stat()
    change()
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_shared_file_is_split_once_until_its_bytes_change(tmp_path, monkeypatch):
    splits, split_file = [], shared_files.split_file
    monkeypatch.setattr(shared_files, "_game_files", {})
    monkeypatch.setattr(shared_files, "split_file", lambda *given: splits.append(given) or split_file(*given))
    files = games_by_name(10)
    site = Site(tmp_path).add(files)
    assert not site.problems()
    assert len(splits) == 1
    edited = files["all.pgn"].replace("White30,", "Wight30,")
    keeping_times(tmp_path / "content/all.pgn", lambda: site.write("all.pgn", edited))
    assert [problem.message for problem in site.problems()] == ["'White30 vs Black30' fits 0 games"]
    assert len(splits) == 2


def test_a_renamed_file_is_noticed_though_its_folder_keeps_its_time(tmp_path):
    site, content = Site(tmp_path), tmp_path / "content"
    site.add({"p.md": fence("chess", "file: a.pgn"), "a.pgn": "1. e4 *"})
    assert not site.problems()
    keeping_times(content, lambda: (content / "a.pgn").rename(content / "ab.pgn"))
    assert [problem.hint for problem in site.problems()] == ["did you mean ab.pgn?"]
    keeping_times(content, lambda: (content / "ab.pgn").rename(content / "a.pgn"))
    assert not site.problems()


@pytest.mark.parametrize(("tags", "in_feed_of_tag"), [(50, 50), (51, 1)])
def test_very_many_tags_are_all_named_only_in_the_main_feed(tmp_path, tags, in_feed_of_tag):
    site = Site(tmp_path).add(tags_with_feeds(tags))
    site.build()
    assert (site.output / "feed.xml").read_text("utf-8").count("<category") == tags
    assert (site.output / "tags/tag7/feed.xml").read_text("utf-8").count("<category") == in_feed_of_tag


def test_the_keys_of_tag_pages_grow_in_step_with_the_tags(tmp_path, monkeypatch):
    lengths, digest = [], runner.digest
    monkeypatch.setattr(runner, "digest", lambda text: lengths.append(len(text)) or digest(text))
    assert not Site(tmp_path).add(tags_on_one_post(60)).problems()
    few = sum(lengths)
    assert not Site(tmp_path).add(tags_on_one_post(180)).problems()
    assert sum(lengths) - few < 3.3 * few
