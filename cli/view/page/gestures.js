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

/**
 * @param {Viewer} viewer
 * @param {MapPainter} painter
 * @param {Vec2} point
 */
function showTip(viewer, painter, point) {
  const [first, ...others] = identitiesAt(viewer, painter, point);
  const facts = [
    first !== undefined && viewer.catalog.identities.label(first),
    others.length > 0 && `${grouped(others.length)} more here`,
    painter.heat && `${grouped(painter.heat.countAt(point))} in this square`,
  ].filter(Boolean);
  const tip = byId("tip");
  tip.hidden = facts.length === 0;
  tip.textContent = facts.join(" · ");
  tip.style.translate = `${point[0] + 14}px ${point[1] + 14}px`;
  painter.canvas.classList.toggle("pointing", first !== undefined);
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
 */
export function bindGestures(viewer, painter) {
  const { canvas } = painter;
  /** @type {Map<number, Vec2>} */
  const pressed = new Map();
  let hasDragged = false;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    hasDragged = pressed.size > 0;
    pressed.set(event.pointerId, pointOf(event));
    byId("tip").hidden = true;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return showTip(viewer, painter, to);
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
  canvas.addEventListener("pointerleave", () => byId("tip").toggleAttribute("hidden", true));
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    viewer.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 350)), pointOf(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
