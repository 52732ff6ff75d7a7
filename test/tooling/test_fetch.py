"""The download of the official schemas, from a server on loopback that stands in for Khronos and for a mirror."""

import hashlib
import os
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest.mock import patch

from fetch import APT_HELPER, DebianPackage, Source, Unavailable, WebFolder, debian_mirrors, fetch

SCHEMAS = {"old.xsd": b"<schema version='1'/>", "new.xsd": b"<schema version='2'/>"}


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.folder = self.scratch / "schemas"
        self.folder.mkdir()
        self.served = served = {f"/files/{name}": content for name, content in SCHEMAS.items()}
        self.cut_short: list[str] = []
        cut_short = self.cut_short

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path not in served:
                    return self.send_error(404)
                self.send_response(200)
                self.send_header("Content-Length", str(len(served[self.path])))
                self.end_headers()
                self.wfile.write(served[self.path][: 5 if self.path in cut_short else None])

            def log_message(self, format: str, *args: object) -> None:
                pass

        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}/"
        self.set_environment(no_proxy="127.0.0.1")

    def set_environment(self, **variables: str) -> None:
        patcher = patch.dict(os.environ, variables)
        patcher.start()
        self.addCleanup(patcher.stop)

    def fetched(self, *sources: Source) -> dict[str, bytes]:
        fetch(self.folder, {name: sha256(content) for name, content in SCHEMAS.items()}, list(sources))
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def refusal(self, *sources: Source) -> str:
        with self.assertRaises(Unavailable) as raised:
            self.fetched(*sources)
        self.assertEqual(list(self.folder.iterdir()), [])
        return str(raised.exception)


class FromTheWeb(ServerTest):
    def test_both_schemas_arrive(self) -> None:
        self.assertEqual(self.fetched(WebFolder(self.url + "files/")), SCHEMAS)

    def test_a_schema_may_be_published_under_another_name(self) -> None:
        self.served["/files/new"] = self.served.pop("/files/new.xsd")
        self.assertEqual(self.fetched(WebFolder(self.url + "files/", {"new.xsd": "new"})), SCHEMAS)

    def test_a_wrong_checksum_leaves_nothing(self) -> None:
        self.served["/files/new.xsd"] = b"<html/>"
        refusal = self.refusal(WebFolder(self.url + "files/"))
        self.assertIn(f"files/new.xsd: its SHA-256 is {sha256(b'<html/>')}", refusal)

    def test_a_missing_file_leaves_nothing(self) -> None:
        del self.served["/files/new.xsd"]
        self.assertIn("files/new.xsd: HTTP Error 404", self.refusal(WebFolder(self.url + "files/")))

    def test_a_download_that_is_cut_short_leaves_nothing(self) -> None:
        self.cut_short.append("/files/new.xsd")
        self.assertIn("Cannot get new.xsd", self.refusal(WebFolder(self.url + "files/")))

    def test_a_later_source_makes_up_for_an_earlier_one(self) -> None:
        self.served["/stale/old.xsd"] = b"<html/>"
        self.assertEqual(self.fetched(WebFolder(self.url + "stale/"), WebFolder(self.url + "files/")), SCHEMAS)

    def test_the_refusal_names_every_address(self) -> None:
        refusal = self.refusal(WebFolder(self.url + "here/"), WebFolder(self.url + "there/"))
        self.assertIn(self.url + "here/old.xsd", refusal)
        self.assertIn(self.url + "there/old.xsd", refusal)


@unittest.skipUnless(APT_HELPER.exists(), "needs apt")
class FromAMirror(ServerTest):
    def setUp(self) -> None:
        """Gives apt a configuration and a state of its own."""
        super().setUp()
        self.apt = self.scratch / "apt"
        for folder in ("etc/apt/apt.conf.d", "etc/apt/preferences.d", "var/lib/apt/lists/partial", "var/cache/apt"):
            (self.apt / folder).mkdir(parents=True)
        (self.apt / "config").write_text(f'Dir "{self.apt}"; APT::Architecture "amd64"; APT::Sandbox::User "root";')
        self.set_environment(APT_CONFIG=str(self.apt / "config"))

    def package(self, *names: str) -> DebianPackage:
        tree = self.scratch / "package"
        (tree / "DEBIAN").mkdir(parents=True)
        (tree / "DEBIAN").chmod(0o755)
        (tree / "DEBIAN/control").write_text("Package: schemas\nVersion: 1\nArchitecture: all\n")
        (tree / "usr").mkdir()
        for name in names:
            (tree / "usr" / name).write_bytes(SCHEMAS[name])
        subprocess.run(["dpkg-deb", "--build", tree], check=True, capture_output=True)
        self.served["/pool/schemas.deb"] = content = tree.with_suffix(".deb").read_bytes()
        return DebianPackage(self.url + "pool/schemas.deb", sha256(content))

    def test_both_schemas_come_out_of_the_package(self) -> None:
        self.assertEqual(self.fetched(self.package(*SCHEMAS)), SCHEMAS)

    def test_another_package_is_not_opened(self) -> None:
        self.assertIn("Hash Sum mismatch", self.refusal(DebianPackage(self.package(*SCHEMAS).url, sha256(b""))))

    def test_a_package_without_a_schema_leaves_nothing(self) -> None:
        self.assertIn("the package has no such file", self.refusal(self.package("old.xsd")))

    def test_the_web_makes_up_for_a_mirror_without_the_package(self) -> None:
        gone = DebianPackage(self.url + "pool/gone.deb", sha256(b""))
        self.assertEqual(self.fetched(gone, WebFolder(self.url + "files/")), SCHEMAS)

    def test_only_mirrors_of_debians_main_archive_are_asked(self) -> None:
        archives = {"main": ("Debian", "Debian"), "security": ("Debian", "Debian-Security"), "other": ("Acme", "Acme")}
        index = b"Package: sample\nVersion: 1\nArchitecture: all\n"
        for name, (origin, label) in archives.items():
            self.served[f"/{name}/dists/stable/main/binary-amd64/Packages"] = index
            self.served[f"/{name}/dists/stable/Release"] = (
                f"Origin: {origin}\nLabel: {label}\nDate: Sat, 01 Jan 2000 00:00:00 UTC\n"
                f"SHA256:\n {sha256(index)} {len(index)} main/binary-amd64/Packages\n"
            ).encode()
        lines = [f"deb [trusted=yes] {self.url}{name} stable main\n" for name in archives]
        (self.apt / "etc/apt/sources.list").write_text("".join(lines))
        subprocess.run(["apt-get", "update"], check=True, capture_output=True)
        self.assertEqual(debian_mirrors(), [self.url + "main/"])
