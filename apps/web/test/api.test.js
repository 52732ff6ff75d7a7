import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { example, FAULTY, folderWith, installed, jsonOfGlb, PNG, root, triangle } from "./support.js";

const { convert, fix, run, validate } = await import(
  pathToFileURL(join(installed, "node_modules/daekit/node.js"))
);
const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);
const textOf = ({ bytes }) => Buffer.from(bytes).toString();

test("the guide's scripts run", () => {
  const guide = readFileSync(join(root, "docs/use-in-a-browser.md"), "utf8");
  cpSync(join(root, "examples"), join(installed, "examples"), { recursive: true });
  const [checking, converting] = [...guide.matchAll(/^```js\n(.*?)^```/gms)].map(([, input]) =>
    execFileSync(process.execPath, ["--input-type=module"], { input, cwd: installed, encoding: "utf8" }),
  );
  assert.match(checking, /^examples\/arm.dae true 0$/m);
  assert.match(converting, /^tree.obj \d+\ntree.mtl \d+\n.*OBJ cannot hold/s);
});

test("a finding has its place, hint and source line", async () => {
  const report = await validate("a.dae", { files: { "a.dae": FAULTY } });
  const [{ code, severity, line, excerpt, hint }] = report.files[0].diagnostics;
  assert.deepEqual(
    [report.valid, code, severity, line, excerpt],
    [false, "empty-library", "error", 3, "<library_lights/>"],
  );
  assert.match(hint, /Remove/);
});

test("content may come in any form, under any name", async () => {
  const bytes = new TextEncoder().encode(triangle());
  const files = new Map([
    ["-", bytes],
    ["--help", bytes.buffer],
    ["ü 模型/c.dae", new Blob([bytes])],
  ]);
  const report = await validate([...files.keys()], { files });
  assert.deepEqual([report.valid, report.files.length], [true, 3]);
});

test("options are the command's flags", async () => {
  const files = { "a.dae": triangle({ image: "lost.png" }) };
  assert.equal((await validate("a.dae", { files, werror: false })).valid, true);
  assert.equal((await validate("a.dae", { files, werror: true })).valid, false);
  assert.equal((await validate("a.dae", { files, werror: true, ignore: ["missing-image"] })).valid, true);
});

test("a caller's mistake rejects, and a missing file does not", async () => {
  await assert.rejects(validate("a.dae", { files: {}, schemaOnyl: true }), {
    name: "TypeError",
    message: /schema-onyl/,
  });
  await assert.rejects(validate(new Uint8Array(1)), { name: "TypeError", message: /`files`/ });
  await assert.rejects(validate("a.dae", { files: { "../a.dae": "" } }), TypeError);
  assert.deepEqual((await validate("a.dae", { files: {} })).totals, { "cannot-read": 1 });
});

test("with files, the disk is out of reach", async () => {
  const folder = folderWith({ "a.dae": triangle() });
  assert.deepEqual((await validate(join(folder, "a.dae"), { files: {} })).totals, { "cannot-read": 1 });
});

test("fix changes only the fault, and leaves the caller's bytes alone", async () => {
  for (const output of ["out/b.dae", "a.dae"]) {
    const bytes = Buffer.from(FAULTY);
    const { written, diagnostics, outputs } = await fix("a.dae", output, { files: { "a.dae": bytes } });
    assert.deepEqual(
      [written, codesOf(diagnostics), outputs.map(({ path }) => path)],
      [true, ["empty-library"], [output]],
    );
    assert.equal(textOf(outputs[0]), FAULTY.replace("<library_lights/>\n", ""));
    assert.equal(bytes.toString(), FAULTY);
  }
});

test("convert gives the main file first, and then those that it needs", async () => {
  const files = { "a.dae": triangle({ image: "maps/red.png" }), "maps/red.png": PNG };
  const { outputs } = await convert("a.dae", "b.obj", { files });
  assert.deepEqual(outputs.map(({ path }) => path.split(".").pop()).sort(), ["mtl", "obj", "png"]);
  assert.equal(outputs[0].path, "b.obj");
  assert.deepEqual(Buffer.from(outputs.find(({ path }) => path.endsWith(".png")).bytes), PNG);
});

test("without files, it works on the disk", async () => {
  const folder = folderWith({ "a.dae": triangle() });
  const result = await convert(join(folder, "a.dae"), join(folder, "a.glb"));
  assert.deepEqual([result.written, result.outputs], [true, []]);
  assert.equal(jsonOfGlb(readFileSync(join(folder, "a.glb"))).meshes.length, 1);
});

test("a call tells its progress, and can be aborted", async () => {
  const folder = folderWith({ "a.dae": example("walker.dae") });
  const stages = new Set();
  await convert(join(folder, "a.dae"), join(folder, "a.glb"), {
    onProgress: ({ stage }) => stages.add(stage),
  });
  assert.deepEqual([...stages].slice(-2), ["mapping", "writing"]);

  const stop = new AbortController();
  const words = [
    "sweep",
    join(folder, "a.dae"),
    "--vary=drive=0:600:1000000",
    `--animate=${join(folder, "b.glb")}`,
  ];
  await assert.rejects(run(words, { signal: stop.signal, onProgress: () => stop.abort() }), {
    name: "AbortError",
  });
  assert.deepEqual(readdirSync(folder).sort(), ["a.dae", "a.glb"]);
});

test("the usual encodings are read", async () => {
  const names = {
    Shift_JIS: ["94bf", "帆"],
    GBK: ["b7ab", "帆"],
    Big5: ["a67c", "帆"],
    "EUC-KR": ["b5c0", "돛"],
    "windows-1251": ["cf", "П"],
  };
  for (const [encoding, [hex, name]] of Object.entries(names)) {
    const text = triangle({ name: Buffer.from(hex, "hex").toString("latin1") }).replace(
      "?>",
      ` encoding="${encoding}"?>`,
    );
    const { stdout } = await run(["tree", "a.dae"], { files: { "a.dae": Buffer.from(text, "latin1") } });
    assert.match(stdout, new RegExp(name), encoding);
  }
});

test("a number that overflows 32 bits does not wrap around", async () => {
  for (const fault of [{ stride: 2 ** 32 + 3 }, { offset: 2 ** 32 }, { offset: 2 ** 32 - 1 }]) {
    const files = { "a.dae": triangle(fault) };
    assert.equal((await validate("a.dae", { files })).valid, false);
    const { stdout, stderr } = await run(["tree", "a.dae", "--keep-going"], { files });
    assert.doesNotMatch(stdout, /1 triangle/, stderr);
  }
});

test("the deepest nesting that is allowed fits the stack", async () => {
  const deep = triangle()
    .replace("<node ", `${"<node>".repeat(985)}<node `)
    .replace("</node>", "</node>".repeat(986));
  assert.equal((await convert("a.dae", "b.dae", { files: { "a.dae": deep } })).written, true);
});

test("recipes run, and the parts that are left out say so", async () => {
  const files = { "a.entityrecipe": example("recipes/jansen.entityrecipe"), "a.urdf": example("crane.urdf") };
  assert.equal((await convert("a.entityrecipe", "a.glb", { files })).written, true);
  for (const words of [
    ["tree", "a.urdf", "--contacts"],
    ["serve", "a.urdf"],
  ])
    assert.match((await run(words, { files })).stderr, /\[feature-not-built\]/);
});
