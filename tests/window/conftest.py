"""Opens windows for a test, and closes them after it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from desktop import Desktop, Opener


@pytest.fixture
def window(tmp_path: Path) -> Iterator[Opener]:
    opened = []

    def opener(*arguments: str, **options: Any) -> Desktop:
        opened.append(Desktop(tmp_path, *arguments, **options))
        return opened[-1]

    yield opener
    for desktop in opened:
        desktop.stop()
