// How many identities each cell holds.
import { heatColor } from "./palette.js";
import { toPixel } from "./raster.js";

/** @import { Raster } from "./raster.js" */
/** @import { Vec2 } from "./reader.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Viewport } from "./viewport.js" */

const leastCellPixels = 4;
const heatShades = 64;

/** The cells on the screen, each summed along the axis that is not shown. */
export class Heat {
  /**
   * @param {Shot} shot
   * @param {Viewport} viewport
   * @param {number} space
   */
  constructor(shot, viewport, space) {
    const { census } = shot.world;
    this.viewport = viewport;
    /** 0 if nothing measures distance, so that the engine has no cells. */
    this.engineSize = shot.frame.figures.cellSize;
    /** @type {number} */
    let size = census?.cellSize ?? (this.engineSize || 2 ** Math.ceil(Math.log2(24 / viewport.scale)));
    while (size * viewport.scale < leastCellPixels) size *= 2;
    this.size = size;
    const [left, bottom] = viewport.toFlat([0, viewport.height]);
    this.firstColumn = Math.floor(left / this.size);
    this.firstLine = Math.floor(bottom / this.size);
    this.columns = Math.ceil(viewport.width / viewport.scale / this.size) + 1;
    this.lines = Math.ceil(viewport.height / viewport.scale / this.size) + 1;
    this.counts = new Uint32Array(this.columns * this.lines);
    this.most = 0;

    const coordinates = census?.centers ?? shot.world.coordinates;
    const across = coordinates[viewport.across];
    const up = coordinates[viewport.up];
    for (let nth = 0; nth < across.length; nth++) {
      if ((census ? census.spaces[nth] : shot.catalog.spaceOfKind[shot.world.kinds[nth]]) !== space) continue;
      const cell = this.#cellAt(across[nth], up[nth]);
      if (cell < 0) continue;
      this.counts[cell] += census ? census.counts[nth] : 1;
      this.most = Math.max(this.most, this.counts[cell]);
    }
  }

  /**
   * @param {number} across
   * @param {number} up
   * @returns {number} -1 if it is off the screen.
   */
  #cellAt(across, up) {
    const column = Math.floor(across / this.size) - this.firstColumn;
    const line = Math.floor(up / this.size) - this.firstLine;
    return column >= 0 && column < this.columns && line >= 0 && line < this.lines ? line * this.columns + column : -1;
  }

  /** @param {Vec2} point */
  countAt(point) {
    return this.counts[this.#cellAt(...this.viewport.toFlat(point))] ?? 0;
  }

  /** @param {Raster} raster */
  paint(raster) {
    const shades = Array.from({ length: heatShades + 1 }, (_, shade) => toPixel(heatColor(shade / heatShades)));
    const side = this.size * this.viewport.scale * raster.ratio;
    const gap = side > 12 ? 1 : 0;
    const corner = this.viewport.flatToScreen(this.firstColumn * this.size, this.firstLine * this.size);
    this.counts.forEach((count, cell) => {
      if (count === 0) return;
      const left = corner[0] * raster.ratio + (cell % this.columns) * side;
      const bottom = corner[1] * raster.ratio - Math.floor(cell / this.columns) * side;
      // By the root, so that one crowded cell does not leave all others dark.
      const shade = shades[Math.round(Math.sqrt(count / this.most) * heatShades)];
      raster.fill([left + gap, bottom - side + gap, left + side, bottom], shade);
    });
  }
}
