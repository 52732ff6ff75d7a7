/**
 * Validates, repairs and converts COLLADA. Each call runs the `daekit` program in a worker.
 *
 * A faulty or missing file gives diagnostics. A call rejects only for a mistake of its caller (`TypeError`),
 * for a file that the JavaScript engine cannot hold (`RangeError`), or when it is aborted.
 */

export type Severity = "note" | "warning" | "error";

/** One finding. Match on `code`, which is stable. What is unknown is 0 or "". */
export interface Diagnostic {
  code: string;
  severity: Severity;
  message: string;
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in Unicode code points. */
  column: number;
  /** An XPath. */
  element: string;
  hint: string;
  /** The source line, shortened. */
  excerpt: string;
  /** Where `column` is in `excerpt`. */
  excerpt_column: number;
}

/** Files by their paths, which have forward slashes. A string is a file's text. */
export type Files = Record<string, Content> | Map<string, Content>;
export type Content = Uint8Array | ArrayBuffer | Blob | string;

export interface OutputFile {
  path: string;
  bytes: Uint8Array;
}

export interface Progress {
  stage: "reading" | "parsing" | "checking" | "binding" | "mapping" | "writing";
  /** Of the stage, from 0 to 1. */
  done: number;
  filesDone: number;
  files: number;
}

export interface CallOptions {
  /** These stand in for the disk, which is then neither read nor written. A browser needs them. */
  files?: Files;
  /** Ends the call, with no file half written. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Each further option is a flag of the command: `searchPath` is `--search-path`, and a list repeats it. */
export interface ReadOptions extends CallOptions {
  /** More folders to allow, and to look for images and packages in. */
  searchPath?: string | string[];
  /** Allow only the file's own folder and the search paths. */
  confine?: boolean;
  maxBytes?: number;
  maxDepth?: number;
}

export interface ValidateOptions extends ReadOptions {
  /** Check the schema and no further rules. */
  schemaOnly?: boolean;
  /** Use the 1.5 schema by the letter, without its errata. */
  pedantic?: boolean;
  /** Fail only on what loading cannot repair. */
  loadable?: boolean;
  /** Make warnings errors. */
  werror?: boolean;
  /** Codes to leave out. */
  ignore?: string[];
  /** Schemas for extras, each as `NAME=XSD`. */
  profile?: string[];
  /** Report only the findings that are not in this file. */
  baseline?: string;
  /** Patterns for more files to take from folders. */
  include?: string[];
  /** Patterns for files and folders to leave out. */
  exclude?: string[];
}

export interface FixOptions extends ReadOptions {
  /** Write COLLADA 1.5, and not the file's own version. */
  upgrade?: boolean;
  /** Indent afresh, as UTF-8. The default changes only the text of the faults. */
  reformat?: boolean;
  /** Replace an output that is not marked as written by daekit. */
  force?: boolean;
}

export interface ConvertOptions extends ReadOptions {
  /** Replace an output that is not marked as written by daekit. */
  force?: boolean;
  /** Refuse a faulty file, and repair nothing. */
  strict?: boolean;
  /** Leave out what cannot be loaded. */
  keepGoing?: boolean;
  noGeometry?: boolean;
  /** Load this node and not the whole scene. */
  root?: string;
  from?: "auto" | "scene" | "kinematics" | "physics";
  nonRigid?: "bake" | "identity";
  transparency?: "auto" | "spec" | "inverted";
  colours?: "srgb" | "linear";
  /** Files whose clips to add. */
  animations?: string[];
  /** Joint values, each as `JOINT=V[,V...]`. */
  set?: string[];
  /** Move the other joints to shut all loops. */
  solve?: boolean;
  /** Take the pose at this time of a clip, in seconds. */
  time?: number;
  clip?: string;
  upAxis?: "keep" | "x" | "y" | "z";
  /** Bake a .glb into one mesh in world space. */
  flatten?: boolean;
  /** The version of a .dae or .zae. */
  collada?: "1.4" | "1.5";
  /** Add kinematics and physics to a .dae or .zae. */
  kinematics?: boolean;
  /** For MJCF, as are `floor` and `actuators`. */
  base?: "fixed" | "free";
  floor?: boolean;
  actuators?: "position" | "motor" | "none";
}

export interface Verdict {
  path: string;
  /** Null unless the file is COLLADA. */
  collada_version: string | null;
  well_formed: boolean;
  schema_valid: boolean;
  /** There is no error of any kind. */
  valid: boolean;
  diagnostics: Diagnostic[];
}

/** What `daekit validate --format json` prints, and `valid`. */
export interface Report {
  format_version: number;
  /** Every file is valid, and there is no other error. */
  valid: boolean;
  files: Verdict[];
  /** Those that belong to no input. */
  diagnostics: Diagnostic[];
  /** How often each code was found. */
  totals: Record<string, number>;
}

export interface Written {
  /** If not, an error names the cause, and no file has changed. */
  written: boolean;
  diagnostics: Diagnostic[];
  /** With `files`, all that was written, the main file first. Otherwise it is on the disk, and this is empty. */
  outputs: OutputFile[];
}

export interface Ran {
  /** 0 is fine, 1 a faulty file, and 2 wrong usage or a path that cannot be read or written. */
  status: number;
  stdout: string;
  stderr: string;
  /** With `files`, all that was written. */
  outputs: OutputFile[];
}

/** Checks COLLADA and URDF files, or whole folders. */
export function validate(paths: string | string[], options?: ValidateOptions): Promise<Report>;

/** Writes a document with its faults mended. A warning names each change. `output` may be `input`. */
export function fix(input: string, output: string, options?: FixOptions): Promise<Written>;

/** Writes a model in the format of the output's extension: dae, zae, glb, obj, stl, urdf, mjcf or html. */
export function convert(input: string, output: string, options?: ConvertOptions): Promise<Written>;

/** Runs any command line, such as `["fix", "arm.dae", "--diff"]`. Its standard input is empty. */
export function run(words: string[], options?: CallOptions): Promise<Ran>;
