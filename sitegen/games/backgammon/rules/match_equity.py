"""Turns a chance of winning the match into an equity, by the Kazaross XG2 match equity table.

The table is the default of GNU Backgammon and of eXtreme Gammon. Its figures are Copyright (C) 2011 Neil Kazaross,
transcribed for GNU Backgammon by Michael Petch, and come with this notice: "Copying and distribution of this file,
with or without modification, are permitted in any medium without royalty provided the copyright notice and this
notice are preserved. This file is offered as-is, without any warranty."
"""

from __future__ import annotations

from itertools import combinations

from sitegen.games.backgammon.rules.state import State

LONGEST_MATCH = 25

# The leader's chances: 1-away against 2-away to 25-away, then 2-away against 3-away to 25-away, and so on.
_LEADER_FIGURES = """
    .67736 .75076 .81436 .84179 .88731 .90724 .93250 .94402 .95927 .96644 .97553 .97984 .98527 .98789 .99114
      .99273 .99467 .99563 .99679 .99737 .99807 .99842 .99884 .99905
    .59947 .66870 .74359 .79940 .84225 .87539 .90197 .92303 .93931 .95247 .96249 .97070 .97689 .98196 .98580
      .98893 .99129 .99322 .99466 .99585 .99675 .99746 .99802
    .57150 .64795 .71123 .76209 .80468 .84017 .87064 .89442 .91483 .93070 .94443 .95493 .96399 .97093 .97687
      .98139 .98522 .98814 .99062 .99248 .99407 .99527
    .57732 .64285 .69924 .74577 .78799 .82406 .85396 .87914 .90023 .91804 .93266 .94495 .95499 .96341 .97021
      .97589 .98044 .98422 .98726 .98975 .99174
    .56635 .62638 .67786 .72540 .76706 .80273 .83365 .85993 .88287 .90201 .91847 .93223 .94397 .95367 .96189
      .96864 .97432 .97896 .98283 .98600
    .56261 .61636 .66787 .71306 .75343 .78863 .81957 .84665 .87000 .89021 .90756 .92246 .93508 .94583 .95488
      .96254 .96894 .97432 .97879
    .55480 .60854 .65628 .70021 .73905 .77412 .80520 .83257 .85659 .87761 .89591 .91171 .92535 .93702 .94703
      .95553 .96276 .96887
    .55442 .60372 .64990 .69136 .72945 .76359 .79440 .82158 .84578 .86714 .88589 .90230 .91658 .92898 .93968
      .94891 .95682
    .55020 .59793 .64148 .68212 .71893 .75281 .78301 .81037 .83483 .85662 .87591 .89294 .90791 .92098 .93240
      .94230
    .54855 .59346 .63588 .67483 .71111 .74371 .77375 .80093 .82543 .84741 .86703 .88448 .89991 .91353 .92550
    .54555 .58924 .62974 .66793 .70303 .73530 .76494 .79198 .81648 .83862 .85849 .87629 .89214 .90622
    .54407 .58570 .62526 .66178 .69610 .72778 .75703 .78381 .80826 .83044 .85051 .86856 .88476
    .54194 .58254 .62036 .65619 .68966 .72081 .74963 .77619 .80054 .82276 .84295 .86123
    .54075 .57942 .61634 .65117 .68391 .71448 .74290 .76917 .79339 .81559 .83586
    .53916 .57679 .61261 .64659 .67859 .70862 .73664 .76265 .78669 .80883
    .53796 .57441 .60929 .64241 .67376 .70323 .73084 .75657 .78046
    .53676 .57222 .60618 .63856 .66925 .69822 .72542 .75087
    .53574 .57023 .60336 .63501 .66510 .69356 .72038
    .53475 .56838 .60073 .63171 .66122 .68921
    .53387 .56667 .59830 .62864 .65760
    .53303 .56508 .59603 .62576
    .53226 .56360 .59391
    .53153 .56221
    .53086
"""
# After the Crawford game, the chances of a trailer who is 1-away to 25-away.
_TRAILER_FIGURES = """
    .50000 .48803 .32264 .31002 .19012 .18072 .11559 .10906 .06953 .06516 .04207 .03906 .02537 .02343 .01530
      .01405 .00924 .00842 .00556 .00505 .00336 .00303 .00203 .00182 .00123
"""
_AWAY = range(1, LONGEST_MATCH + 1)
_LEADER = dict(zip(combinations(_AWAY, 2), map(float, _LEADER_FIGURES.split()), strict=True))
_POST_CRAWFORD_TRAILER = dict(zip(_AWAY, map(float, _TRAILER_FIGURES.split()), strict=True))


def normalised_equity(chance: float, state: State) -> float | None:
    """For the player on roll: +1 is as good as winning the cube's value, and -1 as losing it. None off the table."""
    mine, theirs = (state.length - state.score[side] for side in (state.turn, 1 - state.turn))
    if mine not in _AWAY or theirs not in _AWAY:
        return None
    post_crawford = 1 in (mine, theirs)
    won = _chance(mine - state.cube, theirs, post_crawford)
    lost = _chance(mine, theirs - state.cube, post_crawford)
    return (2 * chance - won - lost) / (won - lost)


def _chance(mine: int, theirs: int, post_crawford: bool) -> float:
    """At the start of the next game, by the points that each player still needs."""
    if mine > theirs:
        return 1 - _chance(theirs, mine, post_crawford)
    if mine == theirs:
        return 0.5
    if mine <= 0:
        return 1.0
    return 1 - _POST_CRAWFORD_TRAILER[theirs] if post_crawford else _LEADER[mine, theirs]
