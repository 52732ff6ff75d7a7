"""Gets pinned packages from a Debian mirror that apt already uses, and reads Debian's licence notices."""

import hashlib
import re
import shutil
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fetch import apt_download, debian_mirrors, output_of

COMMON_LICENCES = Path("/usr/share/common-licenses")


class Pin(NamedTuple):
    """A binary package, or the .dsc of a source package, which in turn pins that package's files."""

    path: str  # Below pool/main.
    sha256: str

    @property
    def package(self) -> str:
        return PurePosixPath(self.path).name.split("_")[0]

    @property
    def version(self) -> str:
        return PurePosixPath(self.path).stem.split("_")[1]

    @property
    def is_source(self) -> bool:
        return self.path.endswith(".dsc")


def download(pin: Pin, folder: Path) -> Path:
    """Keeps a file that is already there, if it has its checksum."""
    file = folder / PurePosixPath(pin.path).name
    if file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == pin.sha256:
        return file
    folder.mkdir(parents=True, exist_ok=True)
    faults = []
    for mirror in debian_mirrors():
        file.unlink(missing_ok=True)
        try:
            apt_download(f"{mirror}pool/main/{pin.path}", pin.sha256, file)
            return file
        except OSError as error:
            faults.append(str(error))
    raise OSError(f"Cannot get {pin.path}: " + ("; ".join(faults) or "apt has no package lists of a Debian mirror"))


def unpack(pin: Pin, downloads: Path, target: Path) -> None:
    """A source package gets Debian's patches. The target must not exist."""
    file = download(pin, downloads)
    if not pin.is_source:
        output_of("dpkg-deb", "--extract", file, target)
        return
    for sha256, name in re.findall(r"^ ([0-9a-f]{64}) \d+ (\S+)$", file.read_text(), re.M):
        download(Pin(str(PurePosixPath(pin.path).with_name(name)), sha256), downloads)
    output_of("dpkg-source", "--no-copy", "--extract", file, target)


def copy_copyright(package: str, root: Path, target: Path) -> None:
    """Copies the notice of a package that is unpacked in root, and the licences that it only refers to."""
    notice = root / "usr/share/doc" / package / "copyright"
    target.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(notice, target / notice.name)
    for name in re.findall(rf"{COMMON_LICENCES}/([\w.-]*\w)", notice.read_text()):
        shutil.copyfile(COMMON_LICENCES / name, target / name)
