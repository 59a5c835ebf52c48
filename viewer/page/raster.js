// Marks are stamped into pixels by hand: a canvas takes far too long over 50,000 paths.

/** @import { Color } from "./palette.js" */
/** @import { Stroke } from "./pen.js" */

/** How far outside a shape a point is. @satisfies {Record<string, (x: number, y: number, r: number) => number>} */
const markShapes = {
  disc: (x, y, radius) => Math.hypot(x, y) - radius,
  ring: (x, y, radius) => Math.abs(Math.hypot(x, y) - radius * 0.88) - radius * 0.12,
  diamond: (x, y, radius) => (x + y - radius) * Math.SQRT1_2,
  hollowDiamond: (x, y, radius) => Math.abs((x + y - radius * 0.8) * Math.SQRT1_2) - radius * 0.13,
  hollowSquare: (x, y, radius) => Math.abs(Math.max(x, y) - radius * 0.8) - radius * 0.2,
  plus: (x, y, radius) => Math.max(Math.min(x, y) - radius * 0.2, Math.max(x, y) - radius),
  cross: (x, y, radius) => Math.max(Math.abs(x - y) * Math.SQRT1_2 - radius * 0.22, Math.max(x, y) - radius),
};

/** @typedef {{shape: keyof typeof markShapes, radius: number, color: Color}} Mark */
/** @typedef {{reach: number, offsets: Int32Array, weights: Uint16Array, pixel: number}} Stamp */
/** @typedef {{pixel: number, width: number, dash: number, period: number}} Brush */

/** @param {Color} color */
export function toPixel(color) {
  return new Uint32Array(Uint8Array.of(...color, 255).buffer)[0];
}

export class Raster {
  /** @type {Map<string, Stamp>} */
  #stamps = new Map();

  /**
   * @param {number} width In device pixels, as is all else here but a mark's radius.
   * @param {number} height
   * @param {number} ratio Device pixels to a CSS pixel.
   */
  constructor(width, height, ratio) {
    this.width = width;
    this.height = height;
    this.ratio = ratio;
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  /** @param {Color} color */
  clear(color) {
    this.pixels.fill(toPixel(color));
  }

  /**
   * @param {number[]} edges Left, top, right and bottom.
   * @param {number} pixel
   */
  fill([left, top, right, bottom], pixel) {
    const from = Math.max(0, Math.round(left));
    const to = Math.min(this.width, Math.round(right));
    if (to <= from) return;
    const end = Math.min(this.height, Math.round(bottom));
    for (let y = Math.max(0, Math.round(top)); y < end; y++) {
      this.pixels.fill(pixel, y * this.width + from, y * this.width + to);
    }
  }

  /**
   * @param {Stroke} stroke
   * @returns {Brush}
   */
  brushOf({ color, width = 1, dash: [dash = 1, gap = 0] = [] }) {
    const inPixels = (/** @type {number} */ length) => Math.max(1, Math.round(length * this.ratio));
    return { pixel: toPixel(color), width: inPixels(width), dash: inPixels(dash), period: inPixels(dash + gap) };
  }

  /**
   * Dashes go by the place on the screen, so that lines on top of each other leave the same gaps.
   * @param {Brush} brush
   * @param {number} fromX
   * @param {number} fromY
   * @param {number} toX
   * @param {number} toY
   */
  line({ pixel, width, dash, period }, fromX, fromY, toX, toY) {
    const isSteep = Math.abs(toY - fromY) > Math.abs(toX - fromX);
    const [from, to, sideFrom, sideTo] = isSteep ? [fromY, toY, fromX, toX] : [fromX, toX, fromY, toY];
    const [length, breadth] = isSteep ? [this.height, this.width] : [this.width, this.height];
    const [low, high] = [Math.min(sideFrom, sideTo), Math.max(sideFrom, sideTo)];
    if (high < 0 || low >= breadth) return;
    const slope = (sideTo - sideFrom) / (to - from) || 0;
    const last = Math.min(length - 1, Math.max(from, to));
    for (let step = Math.max(0, Math.floor(Math.min(from, to))); step <= last; step++) {
      if (step % period >= dash) continue;
      const middle = Math.min(high, Math.max(low, sideFrom + (step + 0.5 - from) * slope));
      const first = Math.round(middle - width / 2);
      for (let side = Math.max(0, first); side < Math.min(breadth, first + width); side++) {
        this.pixels[isSteep ? step * this.width + side : side * this.width + step] = pixel;
      }
    }
  }

  /**
   * @param {Mark} mark
   * @param {number} size What to multiply its radius by.
   */
  stampOf(mark, size = 1) {
    const radius = Math.max(0.5, Math.round(mark.radius * size * this.ratio * 4) / 4);
    const key = `${mark.shape} ${radius} ${mark.color}`;
    const stamp = this.#stamps.get(key) ?? this.#makeStamp(mark, radius);
    this.#stamps.set(key, stamp);
    return stamp;
  }

  /**
   * @param {Mark} mark
   * @param {number} radius
   * @returns {Stamp}
   */
  #makeStamp(mark, radius) {
    const reach = Math.ceil(radius);
    const offsets = [];
    const weights = [];
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const cover = Math.min(1, 0.5 - markShapes[mark.shape](Math.abs(x), Math.abs(y), radius));
        if (cover < 0.1) continue;
        offsets.push(y * this.width + x);
        weights.push(Math.round(cover * 256));
      }
    }
    return { reach, offsets: Int32Array.from(offsets), weights: Uint16Array.from(weights), pixel: toPixel(mark.color) };
  }

  /**
   * A mark that does not fit whole is not drawn.
   * @param {Stamp} stamp
   * @param {number} x
   * @param {number} y
   */
  stamp({ reach, offsets, weights, pixel }, x, y) {
    if (!(x >= reach && y >= reach && x < this.width - reach && y < this.height - reach)) return;
    const pixels = this.pixels;
    const center = (y | 0) * this.width + (x | 0);
    // Two channels are blended with each multiplication.
    const even = pixel & 0xff00ff;
    const odd = (pixel >>> 8) & 0xff00ff;
    for (let nth = 0; nth < offsets.length; nth++) {
      const at = center + offsets[nth];
      const weight = weights[nth];
      const below = pixels[at];
      const evens = Math.imul(even, weight) + Math.imul(below & 0xff00ff, 256 - weight);
      const odds = Math.imul(odd, weight) + Math.imul((below >>> 8) & 0xff00ff, 256 - weight);
      pixels[at] = ((evens >>> 8) & 0xff00ff) | (odds & 0xff00ff00);
    }
  }
}
