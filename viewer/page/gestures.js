// The mouse and fingers on the map.
import { byId } from "./dom.js";
import { grouped } from "./format.js";
import { cycled } from "./viewer.js";

/** @import { MapPainter } from "./map.js" */
/** @import { Vec2 } from "./reader.js" */
/** @import { Viewer } from "./viewer.js" */

/** A press that moves fewer pixels than this is a click. */
const clickSlack = 4;

/**
 * @param {MouseEvent} event
 * @returns {Vec2}
 */
function pointOf(event) {
  return [event.offsetX, event.offsetY];
}

/**
 * The identities at a point. They share one spot.
 * @param {Viewer} viewer
 * @param {MapPainter} painter
 * @param {Vec2} point
 */
function identitiesAt({ shot, viewport, space }, { projection }, point) {
  if (!shot || !projection) return [];
  const row = projection.rowAt(point);
  const ghost = shot.view?.despawned.find(({ last }) => {
    const [x, y] = last?.space === space ? viewport.toScreen(last.position) : [Infinity, Infinity];
    return Math.hypot(x - point[0], y - point[1]) < 7;
  });
  if (row >= 0) return shot.stackAt(row);
  return ghost ? [ghost.number] : [];
}

/** Says what is under the pointer. */
export class Tip {
  /** Null while the pointer is pressed or elsewhere. @type {Vec2 | null} */
  #point = null;

  /**
   * @param {Viewer} viewer
   * @param {MapPainter} painter
   */
  constructor(viewer, painter) {
    this.viewer = viewer;
    this.painter = painter;
  }

  /** @param {Vec2 | null} point */
  moveTo(point) {
    this.#point = point;
    this.show();
  }

  /** Call it after each drawing too, since what is under the pointer may have changed. */
  show() {
    const { viewer, painter } = this;
    const point = this.#point;
    const [first, ...others] = point ? identitiesAt(viewer, painter, point) : [];
    const facts = [
      first !== undefined && viewer.catalog.identities.label(first),
      others.length > 0 && `${grouped(others.length)} more here`,
      point && painter.heat && `${grouped(painter.heat.countAt(point))} in this square`,
    ].filter(Boolean);
    const tip = byId("tip");
    tip.hidden = facts.length === 0;
    painter.canvas.classList.toggle("pointing", first !== undefined);
    if (!point || tip.hidden) return;
    tip.textContent = facts.join(" · ");
    /** After the pointer if there is room, or else before it. @type {(at: number, size: number, room: number) => number} */
    const beside = (at, size, room) => (at + 14 + size <= room ? at + 14 : Math.max(0, at - 14 - size));
    const { width, height } = viewer.viewport;
    tip.style.translate = `${beside(point[0], tip.offsetWidth, width)}px ${beside(point[1], tip.offsetHeight, height)}px`;
  }
}

/**
 * One pointer pans, and two zoom.
 * @param {Viewer} viewer
 * @param {Vec2} from
 * @param {Vec2} to
 * @param {Vec2 | undefined} other
 */
function drag(viewer, from, to, other) {
  if (!other) return viewer.pan(to[0] - from[0], to[1] - from[1]);
  const [before, after] = [from, to].map(([x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1])));
  viewer.zoom(after / before, other);
}

/**
 * @param {Viewer} viewer
 * @param {MapPainter} painter
 * @param {Tip} tip
 */
export function bindGestures(viewer, painter, tip) {
  const { canvas } = painter;
  /** @type {Map<number, Vec2>} */
  const pressed = new Map();
  let hasDragged = false;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    hasDragged = pressed.size > 0;
    pressed.set(event.pointerId, pointOf(event));
    tip.moveTo(null);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return tip.moveTo(to);
    hasDragged ||= Math.hypot(to[0] - from[0], to[1] - from[1]) >= clickSlack;
    if (!hasDragged) return;
    drag(viewer, from, to, [...pressed].find(([id]) => id !== event.pointerId)?.[1]);
    pressed.set(event.pointerId, to);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId) || hasDragged) return;
    viewer.set({ identity: cycled(identitiesAt(viewer, painter, pointOf(event)), viewer.identity, 1) });
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => tip.moveTo(null));
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    viewer.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 350)), pointOf(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
