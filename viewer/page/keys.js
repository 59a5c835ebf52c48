// The keyboard. One table gives both the bindings and the help.
import { byId, element, typed } from "./dom.js";
import { cycled } from "./viewer.js";
import { planes } from "./viewport.js";

/** @import { Viewer } from "./viewer.js" */

/** @typedef {{shown: string, help: string, acts: Record<string, (shift: boolean) => void>}} Binding */

const panPixels = 80;
/** These take every key, until Escape. */
const typedInto = "input[type=search], select";

/**
 * @param {Viewer} viewer
 * @returns {Binding[]}
 */
function bindingsFor(viewer) {
  /** @type {(shown: string, help: string, acts: Binding["acts"]) => Binding} */
  const bind = (shown, help, acts) => ({ shown, help, acts });
  const step = (/** @type {number} */ way) => (/** @type {boolean} */ shift) =>
    viewer.seek(viewer.frame + way * (shift ? 10 : 1));
  const space = (/** @type {number} */ way) => () => viewer.showSpace(cycled(viewer.spaces, viewer.space, way) ?? 0);
  const zoom = (/** @type {number} */ factor) => () => viewer.zoom(factor);
  return [
    bind("Space", "Play or pause", { " ": () => viewer.togglePlay() }),
    bind("← →", "One tick back or on; ten with Shift", { arrowleft: step(-1), arrowright: step(1) }),
    bind("Home End", "The first or the last tick", { home: () => viewer.seek(0), end: () => viewer.seek(Infinity) }),
    bind("[ ]", "The previous or the next player", { "[": () => viewer.pickNext(-1), "]": () => viewer.pickNext(1) }),
    bind(", .", "The previous or the next space", { ",": space(-1), ".": space(1) }),
    bind("W A S D", "Pan", {
      w: () => viewer.pan(0, panPixels),
      a: () => viewer.pan(panPixels, 0),
      s: () => viewer.pan(0, -panPixels),
      d: () => viewer.pan(-panPixels, 0),
    }),
    bind("+ -", "Zoom", { "+": zoom(1.5), "=": zoom(1.5), "-": zoom(1 / 1.5) }),
    bind("0", "Show the whole space", { 0: () => viewer.showSpace(viewer.space) }),
    bind("F", "Follow the player", { f: () => viewer.set({ follows: !viewer.follows }) }),
    bind("C", "Follow its next anchor", { c: () => viewer.followNextAnchor() }),
    bind("H", "Heat map", { h: () => viewer.set({ showsHeat: !viewer.showsHeat }) }),
    bind("P", "The next plane", { p: () => viewer.setPlane(cycled(planes, viewer.viewport.plane, 1) ?? "xz") }),
    bind("N", "Select the next identity seen; back with Shift", {
      n: (shift) => viewer.revealNextSeen(shift ? -1 : 1),
    }),
    bind("/", "Find an identity", { "/": () => typed("find", HTMLInputElement).select() }),
    bind("Esc", "Select nothing", { escape: () => viewer.set({ identity: null, matches: [] }) }),
    bind("?", "This list", { "?": () => typed("help", HTMLDialogElement).showModal() }),
  ];
}

/**
 * Whether the focused control, or the browser, has its own use for the key.
 * @param {KeyboardEvent} event
 */
function isTaken(event) {
  const { target, key } = event;
  // On many layouts, brackets are typed with AltGr or Option.
  if (event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && !"[]".includes(key))) return true;
  if (!(target instanceof Element) || typed("help", HTMLDialogElement).open) return true;
  return target.matches(typedInto) || (key === " " && target.matches("button, summary"));
}

/** @param {Viewer} viewer */
export function bindKeys(viewer) {
  const bindings = bindingsFor(viewer);
  for (const { shown, help } of bindings) {
    const keys = shown.split(" ").map((key) => element("kbd", "", key));
    byId("keys").append(element("dt", "", ...keys), element("dd", "", help));
  }
  const acts = new Map(bindings.flatMap((binding) => Object.entries(binding.acts)));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target instanceof HTMLElement && event.target.matches(typedInto)) {
      event.target.blur();
    }
    const act = acts.get(event.key.toLowerCase());
    if (!act || isTaken(event)) return;
    event.preventDefault();
    act(event.shiftKey);
  });
  // After a click, Space should play, and not press the same button again.
  document.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof HTMLElement) target.closest("button")?.blur();
  });
}
