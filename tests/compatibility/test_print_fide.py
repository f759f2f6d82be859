"""`print: fide`. Add to this file, but never change what is here."""

from helpers import fence


def test_moves_are_spelt_as_on_a_score_sheet(site):
    site.page(fence("chess", "print: fide\n\n1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O"))
    for move in ("exd6 e.p.", "cxb8Q", "0-0"):
        assert f"{move}</a>" in site.html("p")
