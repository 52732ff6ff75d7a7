"""Each `console` block of the README and the guides shows what its commands print."""

import os
import re
import shutil
import subprocess
from tempfile import TemporaryDirectory
from unittest import TestCase

from support import PROGRAM, ROOT

BLOCK = re.compile(r"(?:Save this as `(\S+)`:\n\n```\w+|^```console)\n(.*?)^```", re.M | re.S)


def transcript(block: str, folder: str) -> str:
    """The lines that start with "$ ", each followed by what it prints."""
    environment = os.environ | {"PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}
    return "".join(
        f"$ {command}\n"
        + subprocess.run(
            ["sh", "-c", f"exec 2>&1; {command}"], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
        ).stdout
        for command in re.findall(r"^\$ (.*)", block, re.M)
    )


class Guides(TestCase):
    maxDiff = None

    def test_the_commands_print_what_is_shown(self) -> None:
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            with self.subTest(page.name), TemporaryDirectory() as folder:
                shutil.copytree(ROOT / "examples", f"{folder}/examples")
                blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
                self.assertNotEqual(blocks, [])
                for name, block in blocks:
                    if name:
                        with open(f"{folder}/{name}", "w", encoding="utf-8") as file:
                            file.write(block)
                    else:
                        self.assertEqual(transcript(block, folder), block)
