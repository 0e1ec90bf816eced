"""The glossary, and the way to the manual."""

import os
from pathlib import Path

import pytest
from desktop import Opener

LESSON = """
title = 'Allele'
question = 'F_ST'
choices = ['Consensus']
world = 'nursery'
"""


def test_a_term_is_explained_where_it_stands_and_a_control_still_works(window: Opener, tmp_path: Path) -> None:
    (tmp_path / "terms.toml").write_text(LESSON, encoding="utf-8")
    desktop = window("terms.toml")
    desktop.point_at("F_ST")
    desktop.find("F_ST measures .*")
    # A click hides an ordinary tooltip, so this one shows as it does after a tap.
    desktop.click("Allele")
    desktop.find("An allele is .*")
    desktop.gone("F_ST measures .*")
    desktop.click("Consensus")
    desktop.find("A wrong guess .*")
    desktop.gone("An allele is .*")
    assert not desktop.texts("The consensus is .*")


def test_the_manual_is_opened_beside_the_site(window: Opener, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    opener, asked = tmp_path / "xdg-open", tmp_path / "asked"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{asked}"\n', encoding="utf-8")
    opener.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("HEXARIUM_SITE", "https://example.org/hexarium/index.html")
    desktop = window("nursery")
    desktop.click("View", "The manual")
    address = desktop.until(lambda: asked.exists() and asked.read_text(encoding="utf-8"), "the address")
    assert address == "https://example.org/hexarium/manual/\n"
