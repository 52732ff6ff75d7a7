#!/usr/bin/env node
// The `daekit` command.
import { runInNode } from "../runtime/node-runner.js";

const interruption = new AbortController();
// One Ctrl+C can come twice, as npx passes it on.
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interruption.abort(name));

let heldText = "";

/** @param {import("../runtime/messages.js").Notice} notice */
function onNotice({ forTerminal, heldText: more }) {
  if (forTerminal) (forTerminal[0] === 1 ? process.stdout : process.stderr).write(forTerminal[1]);
  if (more !== undefined) heldText = more === null ? "" : heldText + more;
}

try {
  const request = { words: process.argv.slice(2), usesStreams: true };
  process.exitCode = (await runInNode(request, { signal: interruption.signal, onNotice })).status;
} catch (error) {
  if (error instanceof Error) {
    console.error(
      `error: ${error.message} [${error instanceof RangeError ? "out-of-memory" : "internal-error"}]`,
    );
    process.exitCode = 1;
  } else {
    // Without a listener, the signal ends the process. Windows can send only some of them.
    const signal = process.platform === "win32" ? "SIGINT" : String(error);
    process.removeAllListeners(signal);
    process.stderr.write(heldText, () => process.kill(process.pid, signal));
  }
}
