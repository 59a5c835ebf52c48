// The colours. Hues are from Okabe and Ito's set for colour-blind readers, and no two things differ by hue alone:
// each mark has its own shape or size, and each scale runs from dark to light.

/** @typedef {[number, number, number]} Color */

/** @satisfies {Record<string, Color>} */
export const palette = {
  background: [15, 18, 24],
  unseen: [104, 108, 116],
  seen: [86, 180, 233],
  entered: [240, 228, 66],
  left: [226, 96, 10],
  anchor: [255, 255, 255],
  volume: [204, 121, 167],
  reach: [0, 178, 130],
  camera: [230, 159, 0],
  occluder: [150, 132, 104],
  disabledOccluder: [62, 58, 54],
  blocker: [255, 214, 150],
  blockedRay: [255, 92, 92],
};

/** @type {Color[]} */
const tierScale = [[190, 230, 255], palette.seen, [45, 105, 225]];
/** It stays darker than the marks that lie on it. @type {Color[]} */
const heatScale = [
  [34, 24, 60],
  [72, 32, 108],
  [118, 46, 132],
  [170, 76, 152],
];

/**
 * @param {Color[]} scale
 * @param {number} share From 0 to 1.
 * @returns {Color}
 */
function alongScale(scale, share) {
  const place = share * (scale.length - 1);
  const low = Math.min(Math.floor(place), scale.length - 2);
  const mix = (/** @type {number} */ part) =>
    Math.round(scale[low][part] + (scale[low + 1][part] - scale[low][part]) * (place - low));
  return [mix(0), mix(1), mix(2)];
}

/**
 * @param {number} tier
 * @param {number} tierCount
 */
export function tierColor(tier, tierCount) {
  return tierCount === 1 ? palette.seen : alongScale(tierScale, tier / (tierCount - 1));
}

/** @param {number} share */
export function heatColor(share) {
  return alongScale(heatScale, share);
}

/** @param {Color} color */
export function cssColor(color, opacity = 1) {
  return `rgb(${color.join(" ")} / ${opacity})`;
}
