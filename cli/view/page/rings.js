// The ranges, dead zones and tiers around a player's anchors.
import { briefly } from "./format.js";
import { countsFor } from "./framing.js";
import { strokes } from "./pen.js";

/** @import { Kind, RuleSet } from "./catalog.js" */
/** @import { Pen, Stroke } from "./pen.js" */
/** @import { Anchor, Shot } from "./shot.js" */

/** With more anchors than this, the rarer rule sets are not drawn. */
const fewAnchors = 6;
const mostRingedAnchors = 400;

/**
 * A range that ignores one of the shown axes is a band along it.
 * @param {Pen} pen
 * @param {Anchor} anchor
 * @param {number} distance
 * @param {string} axes
 */
function traceRange(pen, anchor, distance, axes) {
  const { viewport } = pen;
  const [x, y] = viewport.toScreen(anchor.position);
  const radius = distance * viewport.scale;
  const [wide, high] = [...viewport.plane].map((axis) => (axes.includes(axis) ? radius : Infinity));
  if (wide === high) pen.circle([x, y], radius);
  else pen.rectangle([x - wide, y - high], [x + wide, y + high]);
}

/**
 * @param {Pen} pen
 * @param {Anchor[]} anchors
 * @param {RuleSet} ruleSet
 * @param {{scale: number, strength: number, tiers: boolean}} how
 */
function drawRuleSet(pen, anchors, ruleSet, { scale, strength, tiers }) {
  /** @type {(around: Anchor[], distance: number, axes: string, stroke: Stroke, label?: string) => void} */
  const draw = (around, distance, axes, stroke, label) => {
    for (const anchor of around) {
      traceRange(pen, anchor, distance, axes);
      pen.finish(stroke, anchor.lent ? strength * 0.6 : strength);
    }
    const radius = distance * pen.viewport.scale;
    if (!label || around.length === 0 || radius < 30) return;
    const [x, y] = pen.viewport.toScreen(around[0].position);
    const isUpright = axes.includes(pen.viewport.plane[1]);
    pen.label(label, isUpright ? [x + 6, y - radius + 4] : [x + radius + 4, y], stroke.color);
  };
  // A recording numbers its rule sets.
  const name = /^\d+$/.test(ruleSet.name) ? `rule set ${ruleSet.name}` : ruleSet.name;
  for (const outline of ruleSet.outlines.filter(({ type }) => type === "distance")) {
    const { distance, deadZone, axes } = outline;
    const around = anchors.filter((anchor) => countsFor(outline, anchor));
    if (deadZone > 0) draw(around, (distance + deadZone) * scale, axes, strokes.deadZone);
    const margin = deadZone > 0 ? ` + ${briefly(deadZone * scale)}` : "";
    draw(around, distance * scale, axes, strokes.range, `${name}: ${briefly(distance * scale)}${margin}`);
  }
  if (!tiers) return;
  for (const [tier, distance] of ruleSet.tiers.entries()) draw(anchors, distance, "xyz", strokes.tier, `tier ${tier}`);
}

/**
 * The rule set of the selected identity stands out, at that identity's range scale. Without one, the commonest does.
 * @param {Pen} pen
 * @param {Shot} shot
 * @param {number} space
 * @param {Kind | null} selected
 */
export function drawRings(pen, shot, space, selected) {
  if (!shot.view) return;
  const offCenter = (/** @type {Anchor} */ anchor) => {
    const [x, y] = pen.viewport.toScreen(anchor.position);
    return Math.hypot(x - pen.viewport.width / 2, y - pen.viewport.height / 2);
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
  if (!main) return;
  const areFew = anchors.length <= fewAnchors;
  const scale = shot.view.rangeScale;
  const ownScale = main === selected?.ruleSet ? selected.rangeScale : 1;
  drawRuleSet(pen, anchors, main, { scale: scale * ownScale, strength: areFew ? 1 : 0.45, tiers: true });
  for (const ruleSet of ringed.slice(0, areFew ? 8 : 1).filter((other) => other !== main)) {
    drawRuleSet(pen, anchors, ruleSet, { scale, strength: areFew ? 0.35 : 0.2, tiers: false });
  }
}
