"""Dates and counted phrases, from CLDR and from a site's own words."""

from datetime import date

import pytest

from sitegen.words import Words

DAY = date(2026, 3, 1)
SHORT_MONTHS = "I II III IV V VI VII VIII IX X XI XII"


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "1 March 2026"),
        ("nl", "1 maart 2026"),
        ("de", "1. März 2026"),
        ("fr", "1 mars 2026"),
        ("es", "1 de marzo de 2026"),
        ("pl", "1 marca 2026"),
        ("hu", "2026. március 1."),
        ("ja", "2026年3月1日"),
        ("pt_BR", "1 de março de 2026"),
        ("en-us", "March 1, 2026"),
        ("en-uk", "1 March 2026"),
        ("nl-xx", "1 maart 2026"),
        ("xx", "1 March 2026"),
        ("", "1 March 2026"),
    ],
)
def test_a_date_is_written_as_its_language_does(language, written):
    assert Words(language).date(DAY) == written


@pytest.mark.parametrize(
    ("language", "own", "written"),
    [
        ("en", {"date_format": "{month} {day}, {year}"}, "March 1, 2026"),
        ("vi", {"date_format": "{day} {month} {year} {"}, "1 tháng 3 2026 {"),
        ("de", {"months": SHORT_MONTHS}, "1. III 2026"),
        ("ja", {"months": SHORT_MONTHS}, "1 III 2026"),
        ("en", {"months": "", "date_format": "{day}/{month}/{year}"}, "1/3/2026"),
    ],
)
def test_a_sites_own_months_and_format_outrank_cldr(language, own, written):
    assert Words(language, own).date(DAY) == written


def test_a_template_can_ask_for_the_months_and_the_format():
    assert Words("fr")("months").split()[7] == "août"
    assert Words("es")("date_format", day=1, month="mayo", year=2026) == "1 de mayo de 2026"


@pytest.mark.parametrize(
    ("language", "key", "count", "phrase"),
    [
        ("en", "pips", 1, "1 pip"),
        ("en", "pips", 0, "0 pips"),
        ("fr", "pips", 0, "0 pip"),
        ("fr", "borne_off", 1, "1 sorti"),
        ("fr", "borne_off", 2, "2 sortis"),
        ("ru", "pips", 21, "21 pips"),
        ("ja", "pips", 1, "1 pip"),
        ("nl", "wins_points", 1, "A wint 1 punt"),
        ("nl", "wins_points", 4, "A wint 4 punten"),
    ],
)
def test_built_in_phrases_agree_with_their_number(language, key, count, phrase):
    assert Words(language).counted(key, count, player="A", points=count) == phrase


def test_a_site_gives_each_plural_form_of_its_language():
    words = Words("ru", {"pips_one": "{count} пипс", "pips_few": "{count} пипса", "pips": "{count} пипсов"})
    said = [words.counted("pips", count) for count in (1, 2, 5, 11, 21, 22)]
    assert said == ["1 пипс", "2 пипса", "5 пипсов", "11 пипсов", "21 пипс", "22 пипса"]


def test_the_singular_is_for_exactly_one():
    words = Words("ru", {"wins_point": "одно очко", "wins_points": "очки: {count}"})
    assert [words.counted("wins_points", count) for count in (1, 21)] == ["одно очко", "очки: 21"]


def test_a_sites_phrase_outranks_our_forms_of_it_but_not_the_singular():
    words = Words("en", {"pips": "pip count {count}", "wins_points": "takes {count} points"})
    assert words.counted("pips", 1) == "pip count 1"
    assert words.counted("wins_points", 1, player="A") == "A wins 1 point"


def test_a_form_of_a_phrase_that_is_not_counted_is_refused(site):
    (problem,) = site.add({"sitegen.toml": '[words.pl]\nhome_few = "x"', "p.md": "Text."}).problems()
    assert (problem.where.line, problem.message) == (2, "unknown setting 'home_few'")
