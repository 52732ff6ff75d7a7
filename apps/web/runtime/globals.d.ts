/** Emscripten's script for the program, which build.js names. */
declare module "daekit-program" {
  export default function startProgram(settings: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
    preRun: ((program: { ENV: Record<string, string> }) => void)[];
    printErr(text: string): void;
  }): Promise<{ callMain(words: string[]): number }>;
}

/** A worker has it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
