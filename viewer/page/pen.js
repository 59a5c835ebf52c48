// Lines and labels on the map.
import { cssColor, palette } from "./palette.js";

/** @import { Color } from "./palette.js" */
/** @import { Vec2 } from "./reader.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {{color: Color, dash?: number[], width?: number, opacity?: number, fill?: number}} Stroke */

/** @satisfies {Record<string, Stroke>} */
export const strokes = {
  range: { color: palette.anchor, width: 1.4, opacity: 0.85 },
  deadZone: { color: palette.anchor, dash: [7, 6], opacity: 0.65 },
  tier: { color: palette.seen, dash: [2, 4], width: 1.4, opacity: 0.8 },
  volume: { color: palette.volume, width: 1.4, fill: 0.1 },
  reach: { color: palette.reach, width: 1.6, fill: 0.1 },
  surface: { color: palette.unseen, width: 1.2, fill: 0.15 },
  camera: { color: palette.camera, width: 2.5 },
  occluder: { color: palette.occluder },
  oneSidedOccluder: { color: palette.occluder, dash: [4, 3] },
  disabledOccluder: { color: palette.disabledOccluder },
  blocker: { color: palette.blocker, width: 2 },
  blockedRay: { color: palette.blockedRay, width: 2.5 },
};

export class Pen {
  /** The boxes of the labels so far. @type {number[][]} */
  #taken = [];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Viewport} viewport
   */
  constructor(context, viewport) {
    this.context = context;
    this.viewport = viewport;
    context.font = "11px system-ui, sans-serif";
    context.lineJoin = "round";
    context.beginPath();
  }

  /**
   * Draws the path so far, and starts the next.
   * @param {Stroke} stroke
   * @param {number} strength What to multiply its opacity by.
   */
  finish({ color, dash = [], width = 1, opacity = 1, fill = 0 }, strength = 1) {
    const context = this.context;
    context.fillStyle = cssColor(color, fill * strength);
    if (fill > 0) context.fill();
    context.strokeStyle = cssColor(color, opacity * strength);
    context.lineWidth = width;
    context.setLineDash(dash);
    context.stroke();
    context.beginPath();
    return this;
  }

  /**
   * @param {Vec2[]} corners
   * @param {boolean} closed
   */
  path(corners, closed = true) {
    this.context.moveTo(...corners[0]);
    for (const corner of corners.slice(1)) this.context.lineTo(...corner);
    if (closed) this.context.closePath();
    return this;
  }

  /**
   * @param {Vec2} corner
   * @param {Vec2} opposite
   */
  rectangle([left, top], [right, bottom]) {
    // Dashes take time by their length, on the screen or not.
    const { width, height } = this.viewport;
    const near = (/** @type {number} */ at, /** @type {number} */ size) => Math.min(size + 9, Math.max(-9, at));
    const [x, y] = [near(left, width), near(top, height)];
    this.context.rect(x, y, near(right, width) - x, near(bottom, height) - y);
    return this;
  }

  /**
   * Of a large circle, only the part that may be on the screen.
   * @param {Vec2} center
   * @param {number} radius
   */
  circle([x, y], radius) {
    const { width, height } = this.viewport;
    const diagonal = Math.hypot(width, height);
    const away = Math.hypot(width / 2 - x, height / 2 - y);
    if (Math.abs(away - radius) > diagonal / 2 || radius < 1.5) return this;
    const spread = radius > 2 * diagonal ? diagonal / radius : Math.PI;
    const start = spread === Math.PI ? 0 : Math.atan2(height / 2 - y, width / 2 - x) - spread;
    this.context.moveTo(x + radius * Math.cos(start), y + radius * Math.sin(start));
    this.context.arc(x, y, radius, start, start + 2 * spread);
    return this;
  }

  /**
   * Keeps later labels off a mark.
   * @param {Vec2} center
   * @param {number} radius
   */
  keepClear([x, y], radius) {
    this.keepBoxClear([x - radius, y - radius, x + radius, y + radius]);
  }

  /** @param {number[]} box Left, top, right and bottom. */
  keepBoxClear(box) {
    this.#taken.push(box);
  }

  /**
   * Writes nothing over an earlier label, or over the edge of the map.
   * @param {string} text
   * @param {Vec2} at The left end of its baseline.
   * @param {Color} color
   */
  label(text, at, color) {
    this.labelAmong(text, () => [at], color);
  }

  /**
   * The same at the first place that has room.
   * @param {string} text
   * @param {(width: number) => Vec2[]} placesFor
   * @param {Color} color
   */
  labelAmong(text, placesFor, color) {
    const short = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    const { width } = this.context.measureText(short);
    const boxAt = (/** @type {Vec2} */ [x, y]) => [x - 2, y - 11, x + width + 2, y + 3];
    const place = placesFor(width).find((each) => this.#hasRoom(boxAt(each)));
    if (!place) return;
    const [[x, y], box] = [place, boxAt(place)];
    this.#taken.push(box);
    this.context.fillStyle = cssColor(palette.background, 0.75);
    this.context.fillRect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
    this.context.fillStyle = cssColor(color);
    this.context.fillText(short, x, y);
  }

  /** @param {number[]} box */
  #hasRoom([left, top, right, bottom]) {
    if (!this.viewport.shows([left, top], 0) || !this.viewport.shows([right, bottom], 0)) return false;
    return !this.#taken.some((old) => left < old[2] && old[0] < right && top < old[3] && old[1] < bottom);
  }
}
