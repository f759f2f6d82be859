"""An engine's answers from one build to the next, so that editing a page's words asks it nothing."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass
class EngineMemory:
    earlier: Mapping[str, str] = field(default_factory=dict)
    used: dict[str, str] = field(default_factory=dict)  # only these are kept for the next time
    engine_failed: bool = False

    def answer(self, question: str, ask: Callable[[], str]) -> str:
        """`question` must hold all that the answer depends on. `ask` is called only for a new one."""
        key = hashlib.blake2b(question.encode(), digest_size=8).hexdigest()
        if key not in self.used:
            self.used[key] = self.earlier[key] if key in self.earlier else ask()
        return self.used[key]
