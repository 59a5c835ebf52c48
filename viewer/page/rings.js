// The ranges, dead zones and tiers around a player's anchors.
import { briefly } from "./format.js";
import { countsFor } from "./framing.js";
import { strokes } from "./pen.js";

/** @import { Kind, RuleSet } from "./catalog.js" */
/** @import { Pen, Stroke } from "./pen.js" */
/** @import { Vec2 } from "./reader.js" */
/** @import { Anchor, Shot } from "./shot.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {{anchors: Anchor[], distance: number, axes: string, stroke: Stroke, strength: number, label?: string}} Ring */

/** With more anchors than this, the rarer rule sets are not drawn. */
const fewAnchors = 6;
const mostRingedAnchors = 400;

/**
 * Half the width and half the height on the screen. A range that ignores one of the shown axes is a band along it.
 * @param {Viewport} viewport
 * @param {Ring} ring
 */
function halvesOf(viewport, { distance, axes }) {
  return [...viewport.plane].map((axis) => (axes.includes(axis) ? distance * viewport.scale : Infinity));
}

/**
 * Points on a ring: the top first, then ever further round. Last come those nearest to the middle of the screen, which
 * may be all that is shown of a large one.
 * @param {Viewport} viewport
 * @param {Ring} ring
 * @param {Anchor} anchor
 * @returns {Vec2[]}
 */
function pointsOn(viewport, ring, anchor) {
  const [x, y] = viewport.toScreen(anchor.position);
  const [wide, high] = halvesOf(viewport, ring);
  const [middleX, middleY] = [viewport.width / 2, viewport.height / 2];
  const steps = Array.from({ length: 48 }, (_, nth) => (nth % 2 ? 1 : -1) * Math.ceil(nth / 2));
  if (wide !== high) {
    /** @type {(step: number, side: number) => Vec2} */
    const onBand = (step, side) =>
      wide < high ? [x + side * wide, middleY + 20 * step] : [middleX + 20 * step, y - side * high];
    return [1, -1].flatMap((side) => steps.map((step) => onBand(step, side)));
  }
  const toMiddle = Math.atan2(middleX - x, y - middleY);
  const angles = [...steps.map((step) => (step * Math.PI) / 24), ...steps.map((step) => toMiddle + (20 * step) / wide)];
  return angles.map((angle) => [x + wide * Math.sin(angle), y - wide * Math.cos(angle)]);
}

/**
 * The player's own anchors and those lent to it differ in range if it has a scale.
 * @param {Shot} shot
 * @param {Anchor[]} anchors
 * @param {RuleSet} ruleSet
 * @param {{scale: number, strength: number, tiers: boolean}} how
 */
function ringsOfRuleSet(shot, anchors, ruleSet, { scale, strength, tiers }) {
  /** @type {Ring[]} */
  const rings = [];
  // A recording numbers its rule sets.
  const name = /^\d+$/.test(ruleSet.name) ? `rule set ${ruleSet.name}` : ruleSet.name;
  for (const outline of ruleSet.outlines.filter(({ type }) => type === "distance")) {
    const counting = anchors.filter((anchor) => countsFor(outline, anchor));
    const scaleOf = (/** @type {Anchor} */ anchor) => (outline.scaled ? shot.rangeScaleOf(anchor) : 1);
    for (const playerScale of new Set(counting.map(scaleOf))) {
      const [distance, deadZone] = [outline.distance, outline.deadZone].map((length) => length * scale * playerScale);
      const alike = counting.filter((anchor) => scaleOf(anchor) === playerScale);
      const shared = { anchors: alike, axes: outline.axes, strength };
      if (deadZone > 0) rings.push({ ...shared, distance: distance + deadZone, stroke: strokes.deadZone });
      const margin = deadZone > 0 ? ` + ${briefly(deadZone)}` : "";
      rings.push({ ...shared, distance, stroke: strokes.range, label: `${name}: ${briefly(distance)}${margin}` });
    }
  }
  const measuring = anchors.filter((anchor) => !ruleSet.ownTiers || !anchor.lent);
  for (const [tier, length] of tiers ? ruleSet.tiers.entries() : []) {
    const distance = ruleSet.scaleTiers ? length * scale : length;
    rings.push({ anchors: measuring, distance, axes: "xyz", stroke: strokes.tier, strength, label: `tier ${tier}` });
  }
  return rings;
}

/**
 * The rule set of the selected identity stands out, at that identity's range scale. Without one, the commonest does.
 * @param {Viewport} viewport
 * @param {Shot} shot
 * @param {number} space
 * @param {Kind | null} selected
 */
export function ringsOf(viewport, shot, space, selected) {
  const offCenter = (/** @type {Anchor} */ anchor) => {
    const [x, y] = viewport.toScreen(anchor.position);
    return Math.hypot(x - viewport.width / 2, y - viewport.height / 2);
  };
  const anchors = shot.anchors
    .filter((anchor) => anchor.space === space)
    .map((anchor) => ({ anchor, away: offCenter(anchor) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, mostRingedAnchors)
    .map(({ anchor }) => anchor);
  const hasRings = (/** @type {RuleSet} */ { outlines, tiers }) =>
    tiers.length > 0 || outlines.some(({ type }) => type === "distance");
  const ringed = shot.ruleSets.filter(hasRings);
  const main = ringed.find((ruleSet) => ruleSet === selected?.ruleSet) ?? ringed[0];
  if (!main) return [];
  const areFew = anchors.length <= fewAnchors;
  const scale = main === selected?.ruleSet ? selected.rangeScale : 1;
  const others = ringed.slice(0, areFew ? 8 : 1).filter((other) => other !== main);
  const faintly = { scale: 1, strength: areFew ? 0.35 : 0.2, tiers: false };
  return [
    ...ringsOfRuleSet(shot, anchors, main, { scale, strength: areFew ? 1 : 0.45, tiers: true }),
    ...others.flatMap((ruleSet) => ringsOfRuleSet(shot, anchors, ruleSet, faintly)),
  ];
}

/**
 * @param {Pen} pen
 * @param {Ring} ring
 */
export function drawRing(pen, ring) {
  const [wide, high] = halvesOf(pen.viewport, ring);
  for (const anchor of ring.anchors) {
    const [x, y] = pen.viewport.toScreen(anchor.position);
    if (wide === high) pen.circle([x, y], wide);
    else pen.rectangle([x - wide, y - high], [x + wide, y + high]);
    pen.finish(ring.stroke, anchor.lent ? ring.strength * 0.6 : ring.strength);
  }
}

/**
 * @param {Pen} pen
 * @param {Ring} ring
 */
export function labelRing(pen, ring) {
  if (!ring.label || ring.distance * pen.viewport.scale < 30) return;
  const points = ring.anchors.slice(0, fewAnchors).flatMap((anchor) => pointsOn(pen.viewport, ring, anchor));
  pen.labelAmong(ring.label, (width) => points.map(([x, y]) => [x - width / 2, y + 4]), ring.stroke.color);
}
