// What is particular to the command in Node. `run` also gives it the native program's tests.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { command, daekit, example, FAULTY, folderWith, installed, robot, triangle } from "./support.js";

const inShell = (cwd, line) =>
  execFileSync("bash", ["-c", line], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, PATH: `${installed}/node_modules/.bin:${process.env.PATH}` },
  });

test("its exit status is the program's", () => {
  const folder = folderWith({ "good.dae": triangle(), "bad.dae": FAULTY });
  assert.deepEqual(
    ["good.dae", "bad.dae", "none.dae"].map((name) => daekit(folder, ["validate", name]).status),
    [0, 1, 2],
  );
});

test("it reads pipes and links to folders", () => {
  const folder = folderWith({ "real/a.dae": triangle() });
  fs.symlinkSync("real", join(folder, "link"));
  for (const line of [
    "(sleep 1; cat real/a.dae) | daekit validate -",
    "daekit validate <(cat real/a.dae)",
    "daekit validate link",
  ])
    assert.match(inShell(folder, line), /^1 file: 1 valid/, line);
});

test("a slow reader gets all, and one that leaves ends it quietly", () => {
  const folder = folderWith({ "a.dae": example("four-bar.dae") });
  const sweep = "daekit sweep a.dae --vary drive=0:6:5000";
  assert.equal(inShell(folder, `${sweep} | (sleep 2; wc -l)`), "5002\n");
  assert.equal(
    inShell(folder, `${sweep} 2> errors | head -c 1 > /dev/null; echo $PIPESTATUS; cat errors`),
    "141\n",
  );
});

test("only a terminal gets colours", () => {
  const folder = folderWith({ "a.dae": FAULTY });
  assert(
    inShell(folder, "TERM=xterm NO_COLOR= script -qc 'daekit validate a.dae' /dev/null; true").includes(
      "\x1b[",
    ),
  );
  assert(!inShell(folder, "TERM=xterm daekit validate a.dae; true").includes("\x1b["));
});

test("a file that is fixed in place stays the same file, with its attributes", () => {
  const folder = folderWith({ "a.dae": FAULTY });
  const path = join(folder, "a.dae");
  fs.chmodSync(path, 0o640);
  const { ino, mode } = fs.statSync(path);
  assert.equal(daekit(folder, ["fix", "a.dae", "--in-place"]).status, 0);
  assert.deepEqual(
    [fs.statSync(path).ino, fs.statSync(path).mode, fs.readdirSync(folder)],
    [ino, mode, ["a.dae"]],
  );
  assert.equal(fs.readFileSync(path, "utf8"), FAULTY.replace("<library_lights/>\n", ""));
});

test("an input is known under another name, as where letter case does not count", () => {
  const folder = folderWith({ "a.dae": FAULTY });
  fs.linkSync(join(folder, "a.dae"), join(folder, "other.dae"));
  assert.match(daekit(folder, ["convert", "a.dae", "other.dae", "--force"]).stderr, /\[would-overwrite\]/);
});

test("it finds packages by the environment", () => {
  const folder = folderWith({
    "a/b/robot.urdf": robot("package://boat/sail.dae"),
    "x/y/boat/sail.dae": triangle(),
  });
  const env = { ...process.env, ROS_PACKAGE_PATH: ["nowhere", join(folder, "x/y/boat")].join(delimiter) };
  assert.equal(daekit(folder, ["tree", "a/b/robot.urdf"]).status, 1);
  assert.match(daekit(folder, ["tree", "a/b/robot.urdf"], { env }).stdout, /1 triangle/);
});

test("Ctrl+C ends it while it waits for input", async () => {
  const child = spawn(process.execPath, [command, "validate", "-"]);
  await new Promise((taken) => child.stdin.write(" ".repeat(1 << 20), taken));
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
});

test("it has the notices of what it holds, and needs no other package", () => {
  const folder = join(installed, "node_modules/daekit");
  assert.deepEqual(
    fs.readdirSync(join(installed, "node_modules")).filter((name) => name[0] !== "."),
    ["daekit"],
  );
  for (const notice of [
    "xerces-c/NOTICE",
    "xsd/FLOSSE",
    "emscripten/musl",
    "three/LICENSE",
    "p-limit/license",
  ])
    assert(fs.statSync(join(folder, "licenses", notice)).size > 100, notice);
});
