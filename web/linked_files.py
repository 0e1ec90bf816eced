"""An mdBook preprocessor that adds to the manual each file of the repository that its pages link to.

A link such as `../examples/own_brain.rs` works in a checkout, but leads out of the published book. So the file gets a
page at the end of the book, and the link is pointed there.
"""

from __future__ import annotations

import json
import posixpath
import re
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MANUAL = "docs/"
LINK = re.compile(r"(?<=\]\()[^)#:\s]+(?=[)#])")
LANGUAGES = {".rs": "rust", ".py": "python", ".toml": "toml"}


def page_of(file: str) -> str:
    """Where a file of the repository is in the book. All pages are in one folder."""
    if file.startswith(MANUAL):
        return file.removeprefix(MANUAL)
    return f"file-{file.removesuffix('.md').replace('/', '-')}.md"


def fenced(code: str, language: str) -> str:
    return f"````{language}\n{code.rstrip()}\n````"


def as_markdown(file: str) -> str:
    path = ROOT / file
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        return text
    if path.suffix == ".ipynb":
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
        parts = [fenced(source, "python") if kind == "code" else source for kind, source in cells]
        return "\n\n".join([f"*To run this notebook, open `{file}` of the repository in Jupyter.*", *parts])
    return f"# {path.name}\n\nThis is `{file}` of the repository.\n\n" + fenced(
        text, LANGUAGES.get(path.suffix, "text")
    )


def relinked(file: str, text: str, linked: list[str]) -> str:
    """The text of a file, with links that work in the book. Those that leave the manual are added to `linked`."""

    def relink(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(file), link[0]))
        if not (ROOT / target).is_file():
            raise SystemExit(f"{file} links to {link[0]}, which is not a file, so the book cannot show it")
        if not target.startswith(MANUAL) and target not in linked:
            linked.append(target)
        return page_of(target)

    return LINK.sub(relink, text)


def relink_chapters(items: list[Any], linked: list[str]) -> None:
    for chapter in (item["Chapter"] for item in items if "Chapter" in item):
        chapter["content"] = relinked(MANUAL + chapter["path"], chapter["content"], linked)
        relink_chapters(chapter["sub_items"], linked)


def main() -> None:
    _, book = json.load(sys.stdin.buffer)
    linked: list[str] = []
    relink_chapters(book["items"], linked)
    # The list grows while it is read, if those files link to others.
    contents = {file: relinked(file, as_markdown(file), linked) for file in linked}
    book["items"].append({"PartTitle": "Files of the repository"})
    for file, content in sorted(contents.items()):
        name = posixpath.basename(file)
        book["items"].append(
            {"Chapter": {"name": name, "content": content, "path": page_of(file), "sub_items": [], "parent_names": []}}
        )
    json.dump(book, sys.stdout)


# mdBook first asks, with the argument `supports`, whether to call it at all. Exit status 0 says yes.
if __name__ == "__main__" and sys.argv[1:2] != ["supports"]:
    main()
