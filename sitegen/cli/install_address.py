"""The git address that this copy of sitegen was installed from, for a host that has to install it too."""

from __future__ import annotations

import json
import re
from importlib import metadata
from urllib.parse import urlsplit


def install_address() -> str:
    """With `@` and the commit. Empty if it is not known, or is of no use to another machine."""
    try:
        record = json.loads(metadata.distribution("sitegen-games").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return ""
    vcs = record.get("vcs_info", {})
    if vcs.get("vcs") != "git":
        return ""
    url = urlsplit(record["url"])
    host = url.netloc.rpartition("@")[2]  # what comes before is a name, a password or a token
    if url.scheme == "ssh":  # a runner has no key, and a public repository answers at the same path over HTTPS
        address = f"https://{host.partition(':')[0]}{url.path}"
    elif url.scheme in ("https", "http"):
        address = f"{url.scheme}://{host}{url.path}"
    else:
        return ""
    address += f"@{vcs['commit_id']}"
    if "subdirectory" in record:
        address += f"#subdirectory={record['subdirectory']}"
    # It goes between quotes in a workflow.
    return address if re.fullmatch(r"[\w.:/@%~+#=-]+", address) else ""
