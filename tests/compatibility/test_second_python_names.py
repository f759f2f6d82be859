"""What the second release gave to packages that add a game. Add to this file, but never change what is here."""

import inspect

import pytest

import sitegen
from sitegen import plugin
from sitegen.games import artwork, choices

# In order, since a package may pass them by position. More may follow.
PARAMETERS = {
    plugin.BinaryFormat: "name title recognises read write split advice",
    plugin.TextFormat: "name title recognises write gap",
    plugin.Engine: "name start effort",
    plugin.Effort: "program depth nodes",
    plugin.Review: "record slips",
    plugin.Slip: "side loss sign position played best",
    plugin.Hop: "origin to shown after progress piece captures left_to_play choice",
    plugin.Span: "text style figure symbol",
    plugin.choose_colors: "options own",
    plugin.find_program: "asked usual hint",
    plugin.sign_for: "loss thresholds",
    plugin.signed: "ply sign",
    artwork.Artwork: "built_in file_names size",
    choices.AnswerName: "label notation plies claim length",
    choices.Option: "plies name",
    choices.Judgement: "loss is_close figures",
    choices.Analysis: "choices judge",
}
# In full, since a package overrides these and is called with just these arguments.
METHODS = {
    plugin.Game.analysis: "position tables",
    plugin.Game.answer_name: "text position words",
    plugin.Game.decisions: "ply",
    plugin.Game.is_mate: "position",
    plugin.Game.opening_position: "position opener",
    plugin.Game.pass_turn: "position",
    plugin.Game.position_key: "position",
    plugin.Game.recognises_argument: "text",
    plugin.Game.second_opinion: "record memory",
    plugin.Game.turn_of: "position",
    plugin.Presenter.bottom_side: "",
    plugin.Presenter.choice: "ply",
    plugin.Presenter.hops: "position progress",
    plugin.Presenter.pieces: "side",
    plugin.Presenter.question: "ply",
    plugin.Presenter.searched_as: "ply",
    plugin.Presenter.situation: "position",
    plugin.Reviewer.method: "",
    plugin.Reviewer.review: "record problems advance",
}
ATTRIBUTES = {
    plugin.Game: "artwork colors diagram_keys engine file_formats id_patterns names_sides numbers_moves "
    "splits_into_matches text_keys wording",
    plugin.Presenter: "credit stacks_pieces",
}


def name_of(thing):
    return thing.__qualname__


@pytest.mark.parametrize("called", PARAMETERS, ids=name_of)
def test_what_a_package_calls(called):
    frozen = PARAMETERS[called].split()
    parameters = list(inspect.signature(called).parameters.values())
    assert [parameter.name for parameter in parameters[: len(frozen)]] == frozen
    assert all(added.default is not added.empty for added in parameters[len(frozen) :])


@pytest.mark.parametrize("method", METHODS, ids=name_of)
def test_what_a_package_overrides(method):
    assert list(inspect.signature(method).parameters) == ["self", *METHODS[method].split()]


@pytest.mark.parametrize("base", ATTRIBUTES, ids=name_of)
def test_what_a_package_declares(base):
    assert set(ATTRIBUTES[base].split()) <= set(dir(base))


def test_a_package_need_write_no_more_than_before():
    assert plugin.Game.__abstractmethods__ == {"read", "identify", "presenter"}
    assert plugin.Presenter.__abstractmethods__ == {"scene", "describe"}


def test_the_helpers_values():
    assert [plugin.sign_for(loss, (1, 2, 3)) for loss in (0.5, 1, 2, 3)] == ["", "?!", "?", "??"]
    colors = plugin.choose_colors(plugin.Options.of({"colors": "stick #010203"}), {"stick": "#000000"})
    assert colors["stick"] == "#010203"
    assert plugin.Source("", data=b"\x89").data == b"\x89"


def test_read_takes_an_encoding_and_backgammon_variations(tmp_path):
    (tmp_path / "a.pgn").write_bytes('[White "Иванов"]\n\n1. e4 *'.encode("cp1251"))
    assert sitegen.read(tmp_path / "a.pgn", keys={"encoding": "windows-1251"})[0].players[0] == "Иванов"
    (game,) = sitegen.read("21$ (21S) 65R", "backgammon")
    assert [(ply.anchor, ply.move) for ply in game.plies[0].variations[0]] == [("game-1-21s", "24/23 13/11")]
