#!/usr/bin/env python3
"""Downloads the official COLLADA schemas: fetch.py FOLDER NAME=SHA256...

They come from Debian 12's package, through a Debian mirror that apt already uses, or else from Khronos.
Nothing is written until every file has been got and has its checksum.
"""

import hashlib
import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple, Protocol
from urllib.request import Request, urlopen

APT_HELPER = Path("/usr/lib/apt/apt-helper")
# Only data is taken from the package, so this one serves every architecture.
PACKAGE = "pool/main/o/opencollada/opencollada-tools_0.1.0~20180719.619d942+dfsg0-2_amd64.deb"
PACKAGE_SHA256 = "d4245338da823f7c6bd4cd95839db59a290c2e41e82aab2eb2a5441e25347787"
KHRONOS_SITE = "https://www.khronos.org/files/"
NAMES_ON_SITE = {"collada_schema_1_5.xsd": "collada_schema_1_5"}
KHRONOS_REPOSITORY = (
    "https://raw.githubusercontent.com/KhronosGroup/OpenCOLLADA/6031fa956e1da4bbdd910af3a8f9e924ef0fca7a"
    "/DAEValidator/xsd/"
)
MAX_BYTES = 1 << 22


class Unavailable(Exception):
    """A schema that could not be got. The message says where it was sought."""


class Source(Protocol):
    def address(self, name: str) -> str:
        """Where the schema of this name is taken from."""

    def read(self, name: str) -> bytes:
        """Raises OSError or HTTPException if the schema is not to be had."""


class WebFolder(NamedTuple):
    url: str
    renamed: dict[str, str] = {}

    def address(self, name: str) -> str:
        return self.url + self.renamed.get(name, name)

    def read(self, name: str) -> bytes:
        with urlopen(Request(self.address(name), headers={"User-Agent": "daekit"}), timeout=30) as response:
            return bytes(response.read(MAX_BYTES))


def output_of(*command: object) -> bytes:
    done = subprocess.run([str(word) for word in command], capture_output=True)
    if done.returncode != 0:
        raise OSError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout


def apt_download(url: str, sha256: str, file: Path) -> None:
    """The system's proxies and mirror lists apply. Raises OSError unless the file comes with this checksum."""
    output_of(APT_HELPER, "download-file", url, file, f"SHA256:{sha256}")


class DebianPackage:
    """It is not installed."""

    def __init__(self, url: str, sha256: str) -> None:
        self.url = url
        self.sha256 = sha256
        self.tar = b""

    def address(self, name: str) -> str:
        return self.url

    def read(self, name: str) -> bytes:
        if not self.tar:
            with tempfile.TemporaryDirectory() as scratch:
                package = Path(scratch, "schemas.deb")
                apt_download(self.url, self.sha256, package)
                self.tar = output_of("dpkg-deb", "--fsys-tarfile", package)
        with tarfile.open(fileobj=io.BytesIO(self.tar)) as archive:
            for member in archive:
                if Path(member.name).name == name and (file := archive.extractfile(member)):
                    return file.read()
        raise OSError("the package has no such file")


def debian_mirrors() -> list[str]:
    """Those of Debian's main archive for which apt has package lists."""
    if not APT_HELPER.exists():
        return []
    listing = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]
    return list(dict.fromkeys(subprocess.run(listing, stdout=subprocess.PIPE, text=True).stdout.split()))


def official_sources() -> Iterator[Source]:
    for mirror in debian_mirrors():
        yield DebianPackage(mirror + PACKAGE, PACKAGE_SHA256)
    yield WebFolder(KHRONOS_SITE, NAMES_ON_SITE)
    yield WebFolder(KHRONOS_REPOSITORY)


def first_match(name: str, sha256: str, sources: Iterable[Source]) -> bytes:
    faults = []
    for source in sources:
        try:
            content = source.read(name)
            if (actual := hashlib.sha256(content).hexdigest()) == sha256:
                return content
            fault = f"its SHA-256 is {actual}, not {sha256}"
        except (OSError, HTTPException) as error:
            fault = str(error)
        faults.append(f"\n  {source.address(name)}: {fault}")
    raise Unavailable(f"Cannot get {name}:" + "".join(faults))


def fetch(folder: Path, checksums: dict[str, str], sources: list[Source]) -> None:
    """Takes each file from the first source that has it with the right checksum."""
    contents = {name: first_match(name, sha256, sources) for name, sha256 in checksums.items()}
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        for name, content in contents.items():
            Path(scratch, name).write_bytes(content)
        for name in contents:
            Path(scratch, name).replace(folder / name)


def main(folder: str, *pins: str) -> None:
    try:
        fetch(Path(folder), dict(pin.split("=") for pin in pins), list(official_sources()))
    except (Unavailable, OSError) as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
