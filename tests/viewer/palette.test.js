// The marks' colours stay apart for each kind of colour blindness.
import assert from "node:assert/strict";
import { test } from "node:test";
import { palette, tierColor } from "../../viewer/page/palette.js";

/** Each takes linear RGB to what a reader without one kind of cone sees: the model of Machado and others. */
const visions = {
  typical: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
/** Relative to the white point. */
const rgbToXyz = [0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728];

/**
 * @param {number[]} matrix
 * @param {number[]} vector
 */
function times(matrix, vector) {
  return [0, 3, 6].map((row) => vector.reduce((sum, part, column) => sum + part * matrix[row + column], 0));
}

/**
 * In CIELAB, where about 2 is the least difference that can be seen.
 * @param {number[]} color
 * @param {number[]} vision
 */
function perceived(color, vision) {
  const linear = color.map((part) => (part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4));
  const seen = times(vision, linear).map((part) => Math.min(1, Math.max(0, part)));
  const [x, y, z] = times(rgbToXyz, seen).map((part) => (part > 0.008856 ? Math.cbrt(part) : 7.787 * part + 16 / 116));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

const { background, unseen, entered, left, anchor, volume, reach, camera } = palette;
const sets = {
  marks: [background, unseen, entered, left, anchor, ...[0, 1, 2].map((tier) => tierColor(tier, 3))],
  outlines: [background, anchor, volume, reach, camera],
};

for (const [name, vision] of Object.entries(visions)) {
  test(`colours can be told apart with ${name} vision`, () => {
    for (const colors of Object.values(sets)) {
      for (const [nth, color] of colors.entries()) {
        for (const other of colors.slice(0, nth)) {
          const [a, b] = [perceived(color, vision), perceived(other, vision)];
          const difference = Math.hypot(...a.map((part, axis) => part - b[axis]));
          assert.ok(difference > 15, `${color} and ${other} differ by ${difference}`);
        }
      }
    }
  });
}
