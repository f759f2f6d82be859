"""`{line}`, `{threat}` and `link_moves`. Add to this file, but never change what is here."""

from helpers import fence


def test_the_anchors_of_lines(site):
    game = fence("chess", "id: g\nlink_moves: yes\n\n1. e4 {Or 1.d4.} e5 2. Nf3\n> {line}`2... d6`, {threat}`3. Nxe5`")
    html = site.page(game + "\n{alt}`g: 2. f4 exf4`")
    for anchor in ("g-1w-alt-d4", "g-2w-line-d6", "g-2w-threat-nxe5", "g-text-2w-f4-exf4"):
        assert f'id="{anchor}"' in html


def test_a_page_with_its_own_use_for_these_words_still_passes(site):
    site.write("p.md", fence("chess", "1. e4") + "\n{line}`12`, {threat}`high` and {link}`here`")
    site.build(strict=True)
    assert "{line}<code>12</code>, {threat}<code>high</code> and {link}<code>here</code>" in site.html("p")
