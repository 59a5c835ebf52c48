// The identities on the map.
import { palette, tierColor } from "./palette.js";

/** @import { Mark, Raster } from "./raster.js" */
/** @import { Vec2, Vec3 } from "./reader.js" */
/** @import { Anchor, Shot } from "./shot.js" */
/** @import { Viewport } from "./viewport.js" */

/** @satisfies {Record<string, Mark>} */
export const marks = {
  unseen: { shape: "disc", radius: 2.2, color: palette.unseen },
  unseenAvatar: { shape: "diamond", radius: 4.5, color: [150, 154, 162] },
  entered: { shape: "ring", radius: 7.5, color: palette.entered },
  left: { shape: "cross", radius: 4.5, color: palette.left },
  despawned: { shape: "hollowSquare", radius: 5, color: palette.left },
  anchor: { shape: "diamond", radius: 8, color: palette.anchor },
  lentAnchor: { shape: "hollowDiamond", radius: 8, color: palette.anchor },
  viewpoint: { shape: "plus", radius: 8, color: palette.anchor },
};

/**
 * @param {number} tier
 * @param {number} tierCount
 * @returns {Mark}
 */
export function seenMark(tier, tierCount) {
  const radius = tierCount === 1 ? 3.4 : 4.4 - (1.7 * tier) / (tierCount - 1);
  return { shape: "disc", radius, color: tierColor(tier, tierCount) };
}

/** @param {Anchor} anchor */
function anchorMark(anchor) {
  if (anchor.identity === null) return marks.viewpoint;
  return anchor.lent ? marks.lentAnchor : marks.anchor;
}

/** Where each identity of the shown space is on the screen. */
export class Projection {
  /**
   * @param {Shot} shot
   * @param {Viewport} viewport
   * @param {number} space
   */
  constructor({ world, catalog }, viewport, space) {
    const across = world.coordinates[viewport.across];
    const up = world.coordinates[viewport.up];
    const [left, top] = viewport.toFlat([0, 0]);
    const { scale, width, height } = viewport;
    const rows = new Uint32Array(across.length);
    /** By row. They are -1 for what is off the screen. */
    this.xs = new Float32Array(across.length).fill(-1);
    this.ys = new Float32Array(across.length);
    let count = 0;
    for (let row = 0; row < across.length; row++) {
      const x = (across[row] - left) * scale;
      const y = (top - up[row]) * scale;
      if (x < 0 || y < 0 || x >= width || y >= height || catalog.spaceOfKind[world.kinds[row]] !== space) continue;
      this.xs[row] = x;
      this.ys[row] = y;
      rows[count++] = row;
    }
    /** Those on the screen. */
    this.rows = rows.subarray(0, count);
  }

  /**
   * The row nearest to a point, or -1 if none is close enough to have been meant.
   * @param {Vec2} point
   */
  rowAt([x, y]) {
    let nearest = -1;
    let least = 12 ** 2;
    for (const row of this.rows) {
      const squared = (this.xs[row] - x) ** 2 + (this.ys[row] - y) ** 2;
      if (squared < least) [nearest, least] = [row, squared];
    }
    return nearest;
  }

  /**
   * Marks shrink as they crowd, judged by the area that they take up.
   * @param {Uint32Array | number[]} rows
   */
  markSize(rows) {
    const tile = 32;
    const tiles = new Set();
    const step = Math.ceil(rows.length / 4000);
    for (let nth = 0; nth < rows.length; nth += step) {
      tiles.add(((this.xs[rows[nth]] / tile) | 0) * 1024 + ((this.ys[rows[nth]] / tile) | 0));
    }
    const spacing = tile * Math.sqrt(tiles.size / rows.length);
    return rows.length < 30 ? 1.25 : Math.min(1.25, Math.max(0.3, spacing / 16));
  }
}

/**
 * @param {Raster} raster
 * @param {Shot} shot
 * @param {Projection} projection
 * @param {boolean} showsHeat
 */
function stampUnseen(raster, { world, catalog }, projection, showsHeat) {
  const { rows, xs, ys } = projection;
  const size = projection.markSize(rows);
  // A crowd would cover the cells that say how large it is.
  if (showsHeat && size < 0.7) return;
  // Grey is as light as the hottest cells, so there each mark gets a dark rim.
  const rim = raster.stampOf({ shape: "disc", radius: 5.5, color: palette.background }, size);
  if (showsHeat) for (const row of rows) raster.stamp(rim, xs[row] * raster.ratio, ys[row] * raster.ratio);
  const plain = raster.stampOf(marks.unseen, size);
  const avatar = raster.stampOf(marks.unseenAvatar, size);
  for (let nth = 0; nth < rows.length; nth++) {
    const row = rows[nth];
    const isAvatar = catalog.isAvatarKind[world.kinds[row]] === 1;
    raster.stamp(isAvatar ? avatar : plain, xs[row] * raster.ratio, ys[row] * raster.ratio);
  }
}

/**
 * Returns the size that it gave the marks.
 * @param {Raster} raster
 * @param {Shot} shot
 * @param {Projection} projection
 */
function stampSeen(raster, shot, projection) {
  const { world, catalog, seenRows } = shot;
  const { xs, ys } = projection;
  const size = Math.max(0.36, projection.markSize(seenRows.filter((row) => xs[row] >= 0)));
  const stamps = Array.from({ length: catalog.tierCount }, (_, tier) => {
    const mark = seenMark(tier, catalog.tierCount);
    return [raster.stampOf(mark, size), raster.stampOf({ ...mark, shape: "diamond" }, size * 1.6)];
  });
  shot.view?.tiers.forEach((tier, nth) => {
    const row = seenRows[nth];
    const stamp = stamps[Math.min(tier, stamps.length - 1)][catalog.isAvatarKind[world.kinds[row]]];
    raster.stamp(stamp, xs[row] * raster.ratio, ys[row] * raster.ratio);
  });
  return size;
}

/**
 * @param {Raster} raster
 * @param {Shot} shot
 * @param {{viewport: Viewport, space: number, projection: Projection, showsHeat: boolean}} where
 */
export function stampMarks(raster, shot, { viewport, space, projection, showsHeat }) {
  stampUnseen(raster, shot, projection, showsHeat);
  const { view, world } = shot;
  if (!view) return;
  const size = stampSeen(raster, shot, projection);
  /** @type {(numbers: Uint32Array, mark: Mark) => void} */
  const stampAll = (numbers, mark) => {
    const stamp = raster.stampOf(mark, Math.min(1.1, numbers.length > 100 ? size : Math.max(size, 0.8)));
    for (const number of numbers) {
      const row = world.rowOf(number);
      if (row >= 0) raster.stamp(stamp, projection.xs[row] * raster.ratio, projection.ys[row] * raster.ratio);
    }
  };
  /** @type {(spot: {space: number, position: Vec3}, mark: Mark, size: number) => void} */
  const stampSpot = (spot, mark, markSize) => {
    if (spot.space !== space) return;
    const [x, y] = viewport.toScreen(spot.position);
    raster.stamp(raster.stampOf(mark, markSize), x * raster.ratio, y * raster.ratio);
  };
  stampAll(view.entered, marks.entered);
  stampAll(view.outOfSight, marks.left);
  for (const { last } of view.despawned) if (last) stampSpot(last, marks.despawned, 1);
  for (const anchor of shot.anchors) stampSpot(anchor, anchorMark(anchor), shot.anchors.length > 50 ? 0.6 : 1);
}
