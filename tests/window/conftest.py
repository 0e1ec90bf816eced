"""Opens windows and pages for a test, and closes them after it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from browser import CHROMIUM, FLAGS, PHONE, Browser, TouchScreen, serve
from desktop import Desktop, Opener
from playwright import sync_api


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


@pytest.fixture(scope="session")
def address() -> Iterator[str]:
    server = serve()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


@pytest.fixture(scope="session")
def playwright() -> Iterator[sync_api.Playwright]:
    with sync_api.sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright: sync_api.Playwright) -> sync_api.Browser:
    return playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def tab(chromium: sync_api.Browser, address: str, tmp_path: Path) -> Iterator[Callable[..., Any]]:
    """Opens a page with storage of its own. Options are those of Playwright's contexts."""
    opened = []

    def opener(**options: Any) -> Browser:
        page = chromium.new_context(**{"viewport": {"width": 1280, "height": 720}, **options}).new_page()
        opened.append((TouchScreen if options.get("has_touch") else Browser)(page, address, tmp_path))
        return opened[-1]

    yield opener
    for browser in opened:
        browser.page.context.close()
    assert [fault for browser in opened for fault in browser.faults] == []


@pytest.fixture
def browser(tab: Callable[..., Browser]) -> Browser:
    return tab()


@pytest.fixture
def phone(tab: Callable[..., TouchScreen]) -> TouchScreen:
    return tab(**PHONE)
