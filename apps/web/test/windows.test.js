import assert from "node:assert/strict";
import { test } from "node:test";
import { Kind, virtualStatus } from "../runtime/disk.js";
import { WindowsDisk } from "../runtime/windows-disk.js";

/** Its `list` gives the path that Windows is asked for. */
const diskAt = (cwd) =>
  new WindowsDisk({
    cwd: () => cwd,
    list: (path) => path,
    status: (path) => virtualStatus(path.endsWith("junction") ? Kind.link : Kind.file),
    readLink: () => "d:\\models\\",
  });

test("each form of path reaches the file that Windows means by it", () => {
  for (const [typed, meant] of Object.entries({
    "a.dae": "C:\\work\\a.dae",
    "meshes\\a.dae": "C:\\work\\meshes\\a.dae",
    "..\\a.dae": "C:\\a.dae",
    "\\top\\a.dae": "C:\\top\\a.dae",
    "d:\\My Models\\a.dae": "D:\\My Models\\a.dae",
    "D:/a.dae": "D:\\a.dae",
    "\\\\?\\D:\\a.dae": "D:\\a.dae",
    "\\\\nas\\art\\a.dae": "\\\\nas\\art\\a.dae",
    "\\\\?\\UNC\\nas\\art\\a.dae": "\\\\nas\\art\\a.dae",
  })) {
    const disk = diskAt("C:\\work");
    assert.equal(disk.list(disk.fromArgument(typed)), meant);
  }
});

test("the working folder may be a drive's top or a share", () => {
  assert.deepEqual([diskAt("c:\\").cwd(), diskAt("c:\\").list("a.dae")], ["/C:", "C:\\a.dae"]);
  assert.equal(diskAt("\\\\nas\\art\\boats").list("a.dae"), "\\\\nas\\art\\boats\\a.dae");
});

test("a path may follow an equals sign, and a joint's is none", () => {
  const words = ["--search-path=D:\\maps", "--profile=Paint=xsd\\paint.xsd", "/base/arm=1", "j:tx=1"];
  assert.deepEqual(
    words.map((word) => diskAt("C:\\").fromArgument(word)),
    ["--search-path=D:/maps", "--profile=Paint=xsd/paint.xsd", "/base/arm=1", "j:tx=1"],
  );
});

test("a file has one canonical path, so no spelling leads out of an allowed folder unseen", () => {
  const disk = diskAt("C:\\work");
  assert.deepEqual(
    ["/C:/work/d:", "d:", "/d:"].map((path) => disk.readLink(path)),
    ["/D:", "/D:", "/D:"],
  );
  assert.throws(() => disk.readLink("/D:"), { code: "EINVAL" });
  assert.equal(disk.readLink("junction"), "/D:/models");
});

test("a document can name no share, hidden stream or second folder", () => {
  for (const path of ["//nas/art/a.png", "nas@art:/a.png", "a.dae:secret", "..\\secret.png"])
    assert.throws(() => diskAt("C:\\work").list(path), { code: "ENOENT" }, path);
});
