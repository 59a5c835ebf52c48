// Occluders on the map, and the blocked ray of the selected pair.
import { strokes } from "./pen.js";

/** @import { Occluder, Ray } from "./level.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Raster } from "./raster.js" */
/** @import { Vec2 } from "./reader.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Viewport } from "./viewport.js" */

/** An occluder's record lasts until it changes. @type {WeakMap<Occluder, {plane: string, lines: Float32Array}>} */
const occluderOutlines = new WeakMap();

/**
 * @param {Occluder} occluder
 * @param {Viewport} viewport
 */
function linesOf(occluder, { plane, across, up }) {
  let outline = occluderOutlines.get(occluder);
  if (outline?.plane !== plane) {
    outline = { plane, lines: occluder.mesh.outline(occluder.rotation, across, up) };
    occluderOutlines.set(occluder, outline);
  }
  return outline.lines;
}

/**
 * @param {Occluder} occluder
 * @param {boolean} isInTheWay
 */
function strokeOf({ enabled, oneSided }, isInTheWay) {
  const plain = enabled ? strokes.occluder : strokes.disabledOccluder;
  return { ...(isInTheWay ? strokes.blocker : plain), dash: oneSided ? strokes.oneSidedOccluder.dash : [] };
}

/**
 * @param {Raster} raster
 * @param {Occluder[]} occluders
 * @param {Viewport} viewport
 * @param {Ray | null} ray
 */
export function paintOccluders(raster, occluders, viewport, ray) {
  const rank = (/** @type {Occluder} */ { id, enabled }) => (id === ray?.occluder ? 2 : Number(enabled));
  const scale = viewport.scale * raster.ratio;
  for (const occluder of occluders.toSorted((a, b) => rank(a) - rank(b))) {
    const lines = linesOf(occluder, viewport);
    const brush = raster.brushOf(strokeOf(occluder, occluder.id === ray?.occluder));
    const [x, y] = viewport.toScreen(occluder.position).map((part) => part * raster.ratio);
    for (let at = 0; at < lines.length; at += 4) {
      const fromX = x + lines[at] * scale;
      const fromY = y - lines[at + 1] * scale;
      raster.line(brush, fromX, fromY, x + lines[at + 2] * scale, y - lines[at + 3] * scale);
    }
  }
}

/**
 * Returns its ends on the screen, or null if it is not in this space.
 * @param {Shot} shot
 * @param {{viewport: Viewport, space: number, identity: number | null}} settings
 * @param {Ray | null} ray
 * @returns {[Vec2, Vec2] | null}
 */
export function endsOfRay(shot, { viewport, space, identity }, ray) {
  const spot = identity === null ? null : shot.spotOf(identity);
  if (!ray || spot?.space !== space) return null;
  const [x, y, z] = spot.position.map((part, axis) => part + ray.offset[axis]);
  return [viewport.toScreen(ray.from), viewport.toScreen([x, y, z])];
}

/**
 * @param {Pen} pen
 * @param {Ray} ray
 * @param {[Vec2, Vec2]} ends
 */
export function drawRay(pen, ray, [from, to]) {
  pen.path([from, to], false).finish(strokes.blockedRay);
  /** @type {(width: number) => Vec2[]} */
  const along = (width) =>
    [0.5, 0.3, 0.7].flatMap((share) => {
      const [x, y] = from.map((part, axis) => part + (to[axis] - part) * share);
      return /** @type {Vec2[]} */ ([
        [x + 8, y - 8],
        [x - 8 - width, y + 16],
      ]);
    });
  pen.labelAmong(`blocked by occluder ${ray.occluder}`, along, strokes.blocker.color);
}
