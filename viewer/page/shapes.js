// Trigger volumes, surfaces, reach polygons and camera frames.
import { briefly } from "./format.js";
import { countsFor } from "./framing.js";
import { palette } from "./palette.js";
import { strokes } from "./pen.js";

/** @import { Kind, Network, Outline, Volume } from "./catalog.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Vec2, Vec3 } from "./reader.js" */
/** @import { Shot } from "./shot.js" */

/** With more than this on the screen, only those that the player sees are drawn. */
const mostShapes = 1500;

/**
 * @param {Vec3} vector
 * @param {number[]} rotation A quaternion of any length.
 * @returns {Vec3}
 */
export function rotated([a, b, c], rotation) {
  const [x, y, z, w] = rotation.map((part) => part / Math.hypot(...rotation));
  const [tx, ty, tz] = [2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)];
  return [a + w * tx + y * tz - z * ty, b + w * ty + z * tx - x * tz, c + w * tz + x * ty - y * tx];
}

/**
 * The outline of a box's shadow: its three edges in order of direction, and then the same backwards.
 * @param {Vec2} center
 * @param {Vec2[]} halfEdges
 */
function boxOutline([x, y], halfEdges) {
  const edges = halfEdges
    .map(([u, v]) => (v < 0 || (v === 0 && u < 0) ? [-u, -v] : [u, v]))
    .sort((a, b) => Math.atan2(Math.abs(a[1]), a[0]) - Math.atan2(Math.abs(b[1]), b[0]));
  /** @type {Vec2[]} */
  const corners = [[x - edges[0][0] - edges[1][0] - edges[2][0], y - edges[0][1] - edges[1][1] - edges[2][1]]];
  for (let nth = 0; nth < 5; nth++) {
    const [u, v] = edges[nth % 3].map((part) => part * (nth < 3 ? 2 : -2));
    corners.push([corners[nth][0] + u, corners[nth][1] + v]);
  }
  return corners;
}

/**
 * @param {Pen} pen
 * @param {Vec3} position
 * @param {Volume} volume
 * @param {number} growth
 */
function traceVolume(pen, [x, y, z], volume, growth) {
  const { across, up, scale } = pen.viewport;
  const center = pen.viewport.toScreen([x + volume.center[0], y + volume.center[1], z + volume.center[2]]);
  if ("radius" in volume) return pen.circle(center, (volume.radius + growth) * scale);
  const halfEdges = volume.halfSize.map((half, axis) => {
    const edge = rotated([Number(axis === 0), Number(axis === 1), Number(axis === 2)], volume.rotation);
    return /** @type {Vec2} */ ([edge[across] * (half + growth) * scale, -edge[up] * (half + growth) * scale]);
  });
  return pen.path(boxOutline(center, halfEdges));
}

/**
 * A point of a flat shape, which lies in the shown plane.
 * @param {Pen} pen
 * @param {Vec3} position
 * @param {Vec2} offset
 */
function offsetOnScreen({ viewport }, position, [u, v]) {
  return viewport.flatToScreen(position[viewport.across] + u, position[viewport.up] + v);
}

/**
 * @param {Pen} pen
 * @param {Vec3} position
 * @param {Kind} kind
 * @param {{isSeen: boolean, showsSurface: boolean}} how
 */
function drawCarried(pen, position, { shapes, ruleSet }, { isSeen, showsSurface }) {
  const deadZone = ruleSet?.outlines.find(({ type }) => type === "volume")?.deadZone ?? 0;
  for (const volume of shapes?.volumes ?? []) {
    traceVolume(pen, position, volume, 0).finish(isSeen ? strokes.volume : { color: palette.volume, opacity: 0.45 });
    if (isSeen && deadZone > 0) {
      traceVolume(pen, position, volume, deadZone).finish({ ...strokes.deadZone, color: palette.volume });
    }
  }
  if (!shapes?.surface || !showsSurface) return;
  const [low, high] = [shapes.surface.min, shapes.surface.max].map((corner) => offsetOnScreen(pen, position, corner));
  pen.rectangle(low, high).finish(isSeen ? { ...strokes.surface, color: palette.seen, width: 2.5 } : strokes.surface);
}

/**
 * @param {Pen} pen
 * @param {Shot} shot
 * @param {number} space
 */
function drawObjects(pen, shot, space) {
  const { viewport } = pen;
  const { world, catalog } = shot;
  const across = world.coordinates[viewport.across];
  const up = world.coordinates[viewport.up];
  const [left, top] = viewport.toFlat([0, 0]);
  const [right, bottom] = viewport.toFlat([viewport.width, viewport.height]);
  /** @type {number[]} */
  const rows = [];
  world.kinds.forEach((place, row) => {
    const kind = catalog.kinds[place];
    const extent = kind.shapes?.extent ?? 0;
    if (extent * viewport.scale < 2 || kind.space !== space || kind.component) return;
    const [u, v] = [across[row], up[row]];
    if (u > left - extent && u < right + extent && v > bottom - extent && v < top + extent) rows.push(row);
  });
  const showsSurface = catalog.reachPlanes.size === 0 || catalog.reachPlanes.has(viewport.plane);
  for (const row of rows) {
    const isSeen = shot.tierOf(world.numbers[row]) !== null;
    if (!isSeen && rows.length > mostShapes) continue;
    drawCarried(pen, world.position(row), shot.kind(row), { isSeen, showsSurface });
  }
}

/**
 * The levels that a rule tests stand out, with a band for the dead zone.
 * @param {Pen} pen
 * @param {Vec3} position
 * @param {Network[]} networks
 * @param {Outline[]} rules
 */
function drawNetworks(pen, position, networks, rules) {
  for (const { levels } of networks.filter(({ plane }) => plane === pen.viewport.plane)) {
    for (const [level, polygon] of levels.entries()) {
      const corners = polygon.map((corner) => offsetOnScreen(pen, position, corner));
      const rule = rules.find((each) => each.level === level);
      const band = 2 * (rule?.deadZone ?? 0) * pen.viewport.scale;
      if (band > 2) pen.path(corners).finish({ color: palette.reach, width: band, opacity: 0.14 });
      pen.path(corners).finish(strokes.reach, rule ? 1 : 0.45);
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Shot} shot
 * @param {number} space
 * @param {Outline[]} rules
 */
function drawCameras(pen, shot, space, rules) {
  const { viewport } = pen;
  for (const { group, center, halfSize, zoom, ...camera } of shot.view?.cameras ?? []) {
    if (camera.space !== space || camera.plane !== viewport.plane) continue;
    /** @type {(side: number, growth: number) => Vec2} */
    const corner = (side, growth) =>
      viewport.flatToScreen(center[0] + side * (halfSize[0] + growth), center[1] - side * (halfSize[1] + growth));
    for (const { deadZone } of rules.filter((rule) => rule.deadZone > 0)) {
      pen.rectangle(corner(-1, deadZone), corner(1, deadZone)).finish({ ...strokes.deadZone, color: palette.camera });
    }
    const [x, y] = corner(-1, 0);
    pen.rectangle([x, y], corner(1, 0)).finish(strokes.camera);
    pen.label(`camera of group ${group}, zoom ${briefly(zoom, 2)}`, [x + 7, y + 16], palette.camera);
  }
}

/**
 * @param {Pen} pen
 * @param {Shot} shot
 * @param {number} space
 * @param {number} selectedRow -1 for none.
 */
export function drawShapes(pen, shot, space, selectedRow) {
  const outlines = shot.ruleSets.flatMap((ruleSet) => ruleSet.outlines);
  const ofType = (/** @type {string} */ wanted) => outlines.filter(({ type }) => type === wanted);
  if (shot.catalog.shapes.length > 0) drawObjects(pen, shot, space);
  for (const anchor of shot.anchors) {
    if (!anchor.shapes || anchor.space !== space) continue;
    const rules = ofType("reach").filter((rule) => countsFor(rule, anchor));
    drawNetworks(pen, anchor.position, anchor.shapes.networks, rules);
  }
  const selected = selectedRow >= 0 ? shot.kind(selectedRow) : null;
  if (selected?.shapes && selected.space === space) {
    drawNetworks(pen, shot.world.position(selectedRow), selected.shapes.networks, []);
  }
  drawCameras(pen, shot, space, ofType("camera"));
}
