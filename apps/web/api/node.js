// The package's entry in Node.
import { availableParallelism } from "node:os";
import { runInNode } from "../runtime/node-runner.js";
import { callsWith } from "./calls.js";

export const { validate, fix, convert, run } = callsWith(runInNode, availableParallelism());
