// The command in Node for Windows, under Wine. DAEKIT_WINDOWS_NODE names its node.exe.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { command, FAULTY, folderWith, jsonOfGlb, PNG, robot, triangle } from "./support.js";

const drive = folderWith({
  "Boats/old.dae": FAULTY,
  "Boats/sail.dae": triangle({ image: "maps\\red.png" }),
  "Boats/maps/red.png": PNG,
  "spy/spy.dae": triangle({ image: "D:/Boats/maps/red.png" }),
  "spy/boat.urdf": robot("package://Boats/sail.dae"),
});
const prefix = folderWith({});
const env = { ...process.env, WINEPREFIX: prefix, WINEDEBUG: "-all", ROS_PACKAGE_PATH: "C:\\none;D:\\Boats" };
spawnSync("wine", ["winecfg", "-v", "win10"], { env, stdio: "ignore" });
fs.rmSync(join(prefix, "dosdevices/d:"), { force: true });
fs.symlinkSync(drive, join(prefix, "dosdevices/d:"));
after(() => ["--kill", "--wait"].forEach((word) => spawnSync("wineserver", [word], { env })));

/** Node cannot use the pipes that Wine would give it, so it writes into a file. */
function daekit(...words) {
  const output = fs.openSync(join(prefix, "output"), "w");
  const { status } = spawnSync("wine", [process.env.DAEKIT_WINDOWS_NODE, `Z:${command}`, ...words], {
    cwd: join(drive, "Boats"),
    env,
    stdio: ["ignore", output, output],
  });
  fs.closeSync(output);
  return { status, output: fs.readFileSync(join(prefix, "output"), "utf8") };
}

test("a report names a file as it was typed, and SARIF by its URL", () => {
  assert.match(daekit("validate", "D:\\Boats").output, /^D:\/Boats\/old.dae:3:1: error.*2 files: 1 valid/ms);
  assert.match(
    daekit("validate", "D:\\Boats\\old.dae", "--format=sarif").output,
    /"uri": "file:\/\/\/D:\/Boats\/old.dae"/,
  );
});

test("it converts onto another drive, with the texture", () => {
  assert.equal(daekit("convert", ".\\sail.dae", "--out-dir", "C:\\new\\folder", "--to", "glb").status, 0);
  assert.equal(jsonOfGlb(fs.readFileSync(join(prefix, "drive_c/new/folder/sail.glb"))).images.length, 1);
});

test("an input is not overwritten in another letter case", () => {
  assert.match(daekit("convert", "old.dae", "d:\\BOATS\\OLD.DAE", "--force").output, /\[would-overwrite\]/);
});

test("a drive letter does not lead out of the allowed folders", () => {
  assert.match(daekit("validate", "..\\spy\\spy.dae").output, /\[outside-reference\]/);
});

test("it finds packages by the environment", () => {
  assert.match(daekit("tree", "..\\spy\\boat.urdf").output, /1 triangle/);
});

test("it fixes in place", () => {
  assert.equal(daekit("fix", "D:\\Boats", "--in-place").status, 0);
  assert.deepEqual(fs.readdirSync(join(drive, "Boats")).sort(), ["maps", "old.dae", "sail.dae"]);
  assert.equal(daekit("validate", "old.dae").status, 0);
});
