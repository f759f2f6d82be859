"""How near a key that we do not know is to one that we do."""

from __future__ import annotations


def swaps_two_letters(written: str, known: str) -> bool:
    """As `dtae` does to `date`."""
    written, known = _from_first_difference(written, known)
    return len(written) > 1 and written[1] + written[0] + written[2:] == known


def is_one_letter_off(written: str, known: str) -> bool:
    """With one wrong, missing or extra, as `dare`, `dte` and `datte` are from `date`."""
    written, known = _from_first_difference(written, known)
    return written[1:] == known[1:] or written == known[1:] or written[1:] == known


def _from_first_difference(first: str, second: str) -> tuple[str, str]:
    shared = 0
    while shared < min(len(first), len(second)) and first[shared] == second[shared]:
        shared += 1
    return first[shared:], second[shared:]
