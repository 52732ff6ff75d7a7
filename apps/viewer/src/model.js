// The data that src/formats/html/html.cpp puts in the page. Links and joints are named by their places in the
// model's lists, with -1 for none. Links come depth first, and closures after the tree joints.

/** @typedef {[number, number, number, number, number, number, number]} Pose x y z (metres) qw qx qy qz */
/** @typedef {"visible" | "hidden" | "highlighted" | "masked"} Flag */

/**
 * @typedef {object} Mass
 * @property {number} kilograms
 * @property {[number, number, number]} centre In the link, in metres.
 * @property {number} scale Of its marker.
 * @property {boolean} shown
 * @property {boolean} subtreeShown
 */

/**
 * @typedef {object} Link
 * @property {string} name
 * @property {string} path
 * @property {number} carrier
 * @property {number} joint
 * @property {Flag[]} flags
 * @property {[number, number, number][]} subframes Their origins in the link, in metres.
 * @property {{start: number, end: number, pose: Pose}[]} colliders With their numbers' places in the block.
 * @property {Mass} [mass]
 */

/**
 * @typedef {object} Dof
 * @property {"tx" | "ty" | "tz" | "ex" | "ey" | "ez"} component
 * @property {number} slot Its place among all joint values.
 * @property {number | null} lower In radians or the file's unit, as its value is.
 * @property {number | null} upper
 * @property {boolean} locked
 * @property {boolean} aimed Whether it has a target.
 * @property {string} [formula]
 */

/**
 * @typedef {object} Joint
 * @property {string} name
 * @property {string} path
 * @property {string} type
 * @property {boolean} closure
 * @property {boolean} inverted
 * @property {boolean} sprung
 * @property {number} parent
 * @property {number} child
 * @property {Flag[]} flags
 * @property {Pose} inParent The joint's frame on either link.
 * @property {Pose} inChild
 * @property {Dof[]} dofs None if it is fixed.
 */

/** @typedef {{code: string, severity: string, message: string, file: string, line: number, hint: string}} Diagnostic */

/**
 * @typedef {object} Clip
 * @property {string} name
 * @property {number} seconds
 * @property {boolean} movesNodes
 * @property {boolean} movesJoints
 * @property {number[]} nodeJoints The joints whose links it moves as nodes, whatever their values.
 */

/**
 * @typedef {object} Model
 * @property {number} meter Metres in the file's unit.
 * @property {string} unit
 * @property {Pose} turn Makes y point up.
 * @property {Diagnostic[]} diagnostics
 * @property {Link[]} links
 * @property {Joint[]} joints
 * @property {number} values How many joint values there are.
 * @property {Clip[]} clips
 * @property {string[]} arguments The words after `daekit tree` that give the first pose. May be empty.
 */

/** @param {Dof} dof */
export const isAngle = (dof) => dof.component.startsWith("e");

/**
 * Whether its limits allow one value. Robots say so of fixed joints, and some by mistake of all.
 * @param {Dof} dof
 */
export const isPinned = (dof) => dof.lower !== null && dof.lower === dof.upper;

/**
 * The nearest value that the limits allow. Those that pin it do not count.
 * @param {Dof} dof
 * @param {number} value
 */
export const withinLimits = (dof, value) =>
  isPinned(dof) ? value : Math.min(Math.max(value, dof.lower ?? -Infinity), dof.upper ?? Infinity);

/** @param {Model} model */
export const hasLoops = ({ joints }) => joints.some(({ closure }) => closure);

/**
 * Whether it is meant to move: it has a DoF whose limits are not both 0.
 * @param {Joint} joint
 */
export const isMovable = ({ dofs }) => dofs.some((dof) => !isPinned(dof) || dof.lower !== 0);

/**
 * A DoF, with the place of its joint, its own place there, and the name that `--set` takes for it.
 * @typedef {{joint: number, index: number, dof: Dof, name: string}} Axis
 */

/** @param {Axis} axis */
export const labelOf = ({ name }) => name.slice(1);

/**
 * @param {Model} model
 * @returns {Axis[]}
 */
export const axesOf = ({ joints }) =>
  joints.flatMap(({ path, dofs }, joint) =>
    dofs.map((dof, index) => ({
      joint,
      index,
      dof,
      name: dofs.length > 1 ? `${path}.${dof.component}` : path,
    })),
  );

/**
 * A clip at a time, in seconds from its start.
 * @typedef {{clip: number, time: number}} Moment
 */

/**
 * @param {Document} page
 * @param {"model" | "live"} id
 */
export const readJson = (page, id) => JSON.parse(page.getElementById(id)?.textContent ?? "");

/** @type {(page: Document) => Model} */
export const readModel = (page) => readJson(page, "model");

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/**
 * @param {Document} page
 * @param {"shapes" | "kinematics" | "colliders"} id
 */
export const readBlock = (page, id) => decode(page.getElementById(id)?.textContent ?? "");
