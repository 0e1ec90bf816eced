"""Opens windows for a test, and closes them after it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from desktop import Desktop, Opener


@pytest.fixture(autouse=True)
def data_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Where the window keeps its runs, so that no test touches the user's own."""
    monkeypatch.setenv("HEXARIUM_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def window(tmp_path: Path) -> Iterator[Opener]:
    opened = []

    def opener(*arguments: str, **options: Any) -> Desktop:
        opened.append(Desktop(tmp_path, *arguments, **options))
        return opened[-1]

    yield opener
    for desktop in opened:
        desktop.stop()
