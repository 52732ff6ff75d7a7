"""The links between the Markdown pages."""

import re
import unittest
from pathlib import Path

from support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose(page: Path) -> str:
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link within the repository."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


class Manual(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self) -> None:
        broken = [
            f"{page.relative_to(ROOT)}: {target}#{anchor}"
            for page in PAGES
            for target, anchor in links(page)
            if not target.exists() or (anchor and anchor not in anchors(target))
        ]
        self.assertEqual(broken, [])

    def test_each_page_is_in_its_index(self) -> None:
        for index, folder in (("README.md", "docs"), ("docs/reference/README.md", "docs/reference")):
            listed = {ROOT / index, *(target for target, _ in links(ROOT / index))}
            self.assertEqual(set((ROOT / folder).glob("*.md")) - listed, set(), index)
