"""`layout: tree`, and its anchors."""

import re

from helpers import fence


def test_a_tree_and_its_anchors(site):
    html = site.page(fence("chess", "id: open\nlayout: tree\n\n1. e4 e5 (1... c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4) 2. Nf3"))
    assert {"open--lines", "open-1b", "open-1b-c5", "open-1b-c5-4w"} <= set(re.findall(' id="([^"]+)"', html))
