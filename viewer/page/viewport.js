// Which part of the world is on the screen. Screen points are CSS pixels from the map's top left corner.

/** @import { Vec2, Vec3 } from "./reader.js" */

/** The first letter runs to the right, and the second up. */
export const planes = ["xz", "xy", "zy"];

export class Viewport {
  plane = planes[0];
  /** @type {Vec3} */
  center = [0, 0, 0];
  /** Pixels to a unit. */
  scale = 1;
  width = 1;
  height = 1;

  /** The axis that runs to the right. */
  get across() {
    return "xyz".indexOf(this.plane[0]);
  }

  get up() {
    return "xyz".indexOf(this.plane[1]);
  }

  /**
   * @param {number} across
   * @param {number} up
   * @returns {Vec2}
   */
  flatToScreen(across, up) {
    return [
      this.width / 2 + (across - this.center[this.across]) * this.scale,
      this.height / 2 - (up - this.center[this.up]) * this.scale,
    ];
  }

  /** @param {Vec3} position */
  toScreen(position) {
    return this.flatToScreen(position[this.across], position[this.up]);
  }

  /**
   * @param {Vec2} point
   * @returns {Vec2}
   */
  toFlat([x, y]) {
    return [
      this.center[this.across] + (x - this.width / 2) / this.scale,
      this.center[this.up] - (y - this.height / 2) / this.scale,
    ];
  }

  /**
   * Whether anything within `margin` pixels of the point is on the screen.
   * @param {Vec2} point
   * @param {number} margin
   */
  shows([x, y], margin) {
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }

  /**
   * Moves the world by so many pixels.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.center[this.across] -= x / this.scale;
    this.center[this.up] += y / this.scale;
  }

  /**
   * @param {number} factor
   * @param {Vec2} around The point that stays where it is.
   */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.scale = Math.min(1e6, Math.max(1e-11, this.scale * factor));
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /**
   * The scale at which a box of this size just fits.
   * @param {number[]} size
   */
  scaleToFit(size) {
    const scale = 0.9 * Math.min(this.width / size[this.across], this.height / size[this.up]);
    return Number.isFinite(scale) ? Math.min(scale, 1e6) : this.height / 100;
  }
}
