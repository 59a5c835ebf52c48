// Where to look by default.

/** @import { Catalog } from "./catalog.js" */
/** @import { Vec3 } from "./reader.js" */
/** @import { Anchor, Shot } from "./shot.js" */
/** @import { World } from "./world.js" */

/**
 * A few strays far from the rest are left outside.
 * @param {number[]} coordinates
 */
function rangeOf(coordinates) {
  const sorted = Float64Array.from(coordinates).sort();
  const strays = Math.floor(sorted.length / 500);
  const all = [sorted[0], sorted[sorted.length - 1]];
  const most = [sorted[strays], sorted[sorted.length - 1 - strays]];
  return all[1] - all[0] > 1.5 * (most[1] - most[0]) ? most : all;
}

/**
 * The box around what is in a space, or null if nothing is.
 * @param {Catalog} catalog
 * @param {World[]} worlds
 * @param {number} space
 */
export function boundsOf(catalog, worlds, space) {
  /** @type {number[][]} */
  const coordinates = [[], [], []];
  for (const world of worlds) {
    world.kinds.forEach((kind, row) => {
      if (catalog.spaceOfKind[kind] !== space) return;
      for (let axis = 0; axis < 3; axis++) coordinates[axis].push(world.coordinates[axis][row]);
    });
  }
  if (coordinates[0].length === 0) return null;
  const ranges = coordinates.map(rangeOf);
  return {
    center: /** @type {Vec3} */ (ranges.map(([low, high]) => (low + high) / 2)),
    size: ranges.map(([low, high]) => high - low),
  };
}

/**
 * The plane that a world lies in. Where that is not clear, it is seen from above, with y as the height.
 * @param {number[]} size
 */
export function planeFor([x, y, z]) {
  if (z < y / 2 && z <= x) return "xy";
  return x < Math.min(y, z) / 10 ? "zy" : "xz";
}

/**
 * About how far the player sees from this anchor, or 0 if nothing says.
 * @param {Shot} shot
 * @param {Anchor} anchor
 */
export function sightOf(shot, anchor) {
  const rings = shot.ruleSets
    .map(({ outlines }) => outlines.filter((outline) => outline.type === "distance" && countsFor(outline, anchor)))
    .find((outlines) => outlines.length > 0);
  const corners = anchor.shapes?.networks.flatMap(({ levels }) => levels.flat()) ?? [];
  return [
    ...(rings ?? []).map((ring) => (ring.distance + ring.deadZone) * (ring.scaled ? shot.rangeScaleOf(anchor) : 1)),
    ...(shot.view?.cameras ?? []).map(({ halfSize }) => Math.max(...halfSize)),
    ...corners.map((corner) => Math.hypot(...corner)),
  ].reduce((most, each) => Math.max(most, each), 0);
}

/**
 * @param {{layerMask: number, ownAnchors: boolean}} outline
 * @param {Anchor} anchor
 */
export function countsFor({ layerMask, ownAnchors }, { layer, lent }) {
  return ((layerMask >>> layer) & 1) === 1 && !(ownAnchors && lent);
}
