// The parts of the page that only tell: the summary, the diagnostics, the closures and the picked link.
import { byId, counted, element, rounded } from "./dom.js";

/** @import {Model} from "./model.js" */
/** @import {Mechanism} from "./mechanism.js" */
/** @import {Puppet} from "./puppet.js" */

/**
 * @param {Model} model
 * @param {Mechanism} mechanism
 */
export function showSummary({ links, joints, clips }, mechanism) {
  const counts = [
    counted(links.length, "link"),
    counted(joints.length, "joint"),
    counted(mechanism.freedoms(), "freedom"),
    ...(clips.length > 0 ? [counted(clips.length, "clip")] : []),
  ];
  byId("summary").textContent = counts.join(", ");
}

/**
 * Their count goes at the top. Repeats of one code fold under the first.
 * @param {Model["diagnostics"]} diagnostics
 */
export function showDiagnostics(diagnostics) {
  byId("diagnostics").replaceChildren();
  byId("diagnostics-section").hidden = diagnostics.length === 0;
  const counts = ["error", "warning", "note"].flatMap((kind) => {
    const { length } = diagnostics.filter(({ severity }) => severity === kind);
    return length > 0 ? [element("b", kind, counted(length, kind))] : [];
  });
  byId("findings").replaceChildren(...counts);
  byId("findings").hidden = counts.length === 0;
  byId("findings").onclick = () => byId("diagnostics-section").scrollIntoView();
  /** @type {Map<string, HTMLElement[]>} */
  const kinds = new Map();
  for (const { severity, message, file, line, code, hint } of diagnostics) {
    const place = element("small", "", `${line > 0 ? `${file}:${line} ` : ""}[${code}]`);
    const item = element("li", "", element("b", severity, severity), ` ${message}`);
    item.append(hint && element("p", "hint", hint), place);
    const items = kinds.get(code) ?? [];
    items.push(item);
    kinds.set(code, items);
  }
  for (const [first, ...others] of kinds.values()) {
    const more = element(
      "details",
      "",
      element("summary", "", `${others.length} more`),
      element("ul", "", ...others),
    );
    byId("diagnostics")
      .appendChild(first)
      .append(others.length > 0 ? more : "");
  }
}

/**
 * @param {Model} model
 * @param {Mechanism} mechanism
 * @param {number} reach The size of the mechanism, in the file's unit.
 */
export const closuresOf = ({ joints }, mechanism, reach) =>
  joints
    .filter(({ closure }) => closure)
    .map(({ path }, closure) => {
      const { translation, rotation } = mechanism.error(closure);
      return { path, translation, rotation, isShut: translation <= 1e-5 * reach && rotation <= 1e-5 };
    });

/**
 * @param {ReturnType<typeof closuresOf>} closures
 * @param {string} unit
 */
export function showClosures(closures, unit) {
  const list = byId("closures");
  list.replaceChildren();
  for (const { path, translation, rotation, isShut } of closures) {
    const error = element(
      "small",
      "",
      `${translation.toPrecision(1)} ${unit}, ${rotation.toPrecision(1)} rad`,
    );
    const state = isShut ? "shut" : "open";
    list.append(element("li", "", path.slice(1), element("output", state, state, " ", error)));
  }
}

/**
 * @param {Model} model
 * @param {Puppet} puppet
 * @param {number} link -1 for none.
 */
export function showPicked({ links, joints, meter, unit }, puppet, link) {
  const list = byId("picked");
  list.hidden = link < 0;
  if (link < 0) return;
  const { path, joint, mass, flags } = links[link];
  const position = puppet.frames[link].matrix.elements.slice(12, 15).map((metres) => rounded(metres / meter));
  const facts = {
    Link: path,
    Joint: joint < 0 ? "none" : `${joints[joint].path} (${joints[joint].type})`,
    Position: `${position.join(", ")} ${unit}`,
    Mass: mass && `${rounded(mass.kilograms)} kg`,
    Flags: flags.join(", "),
  };
  list.replaceChildren(
    ...Object.entries(facts).flatMap(([term, fact]) =>
      fact ? [element("dt", "", term), element("dd", "", fact)] : [],
    ),
  );
}
