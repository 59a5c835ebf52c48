// The legend, drawn with the map's own marks and strokes. It lists only what the run has.
import { byId, element, prepareCanvas, setText, typed } from "./dom.js";
import { briefly, grouped } from "./format.js";
import { marks, seenMark } from "./marks.js";
import { cssColor, heatColor, palette } from "./palette.js";
import { Pen, strokes } from "./pen.js";
import { Raster } from "./raster.js";
import { Viewport } from "./viewport.js";

/** @import { Catalog } from "./catalog.js" */
/** @import { Heat } from "./heat.js" */
/** @import { Stroke } from "./pen.js" */
/** @import { Mark } from "./raster.js" */

const [swatchWidth, swatchHeight] = [23, 19];

/** @param {Mark | Stroke} sample */
export function swatch(sample) {
  const canvas = element("canvas", "swatch");
  const { context, ratio } = prepareCanvas(canvas, swatchWidth, swatchHeight);
  const raster = new Raster(canvas.width, canvas.height, ratio);
  raster.clear(palette.background);
  if ("shape" in sample) raster.stamp(raster.stampOf(sample), canvas.width / 2, canvas.height / 2);
  context.putImageData(raster.image, 0, 0);
  if ("shape" in sample) return canvas;
  const pen = new Pen(context, new Viewport());
  if (sample.fill) {
    context.rect(3, 4, swatchWidth - 6, swatchHeight - 8);
  } else {
    context.moveTo(2, swatchHeight / 2);
    context.lineTo(swatchWidth - 1, swatchHeight / 2);
  }
  pen.finish(sample);
  return canvas;
}

/**
 * @param {Catalog} catalog
 * @param {boolean} hasOccluders
 */
export function fillLegend({ tierCount, ruleSets, shapes }, hasOccluders) {
  const hasRule = (/** @type {string} */ wanted) =>
    ruleSets.some(({ outlines }) => outlines.some(({ type }) => type === wanted));
  /** @type {[Mark | Stroke, string, boolean?][]} */
  const entries = [
    [marks.anchor, "Own anchor"],
    [marks.lentAnchor, "Lent anchor"],
    [marks.viewpoint, "Viewpoint"],
    [marks.unseenAvatar, "Another's anchor"],
    ...Array.from({ length: tierCount }, (_, tier) => {
      return /** @type {[Mark, string]} */ ([seenMark(tier, tierCount), tierCount > 1 ? `Seen, tier ${tier}` : "Seen"]);
    }),
    [marks.unseen, "Not seen"],
    [marks.entered, "Just entered"],
    [marks.left, "Just left"],
    [marks.despawned, "Just despawned"],
    [strokes.range, "Range", hasRule("distance")],
    [strokes.deadZone, "Dead zone"],
    [strokes.tier, "Edge of a tier", tierCount > 1],
    [strokes.volume, "Volume", shapes.some(({ volumes }) => volumes.length > 0)],
    [strokes.reach, "Reach", shapes.some(({ networks }) => networks.length > 0)],
    [strokes.surface, "Surface", shapes.some(({ surface }) => surface !== null)],
    [strokes.camera, "Camera", hasRule("camera")],
    [strokes.occluder, "Occluder", hasOccluders],
    [strokes.oneSidedOccluder, "One-sided", hasOccluders],
    [strokes.disabledOccluder, "Switched off", hasOccluders],
    [strokes.blocker, "In the way", hasOccluders],
    [strokes.blockedRay, "Blocked ray", hasOccluders],
  ];
  const used = entries.filter(([, , isUsed = true]) => isUsed);
  byId("legend").append(...used.map(([sample, label]) => element("li", "", swatch(sample), label)));

  const shades = 32;
  const { context } = prepareCanvas(typed("heat-scale", HTMLCanvasElement), shades, 1);
  for (let shade = 0; shade < shades; shade++) {
    context.fillStyle = cssColor(heatColor(Math.sqrt(shade / (shades - 1))));
    context.fillRect(shade, 0, 1, 1);
  }
}

/**
 * @param {Heat | null} heat
 * @param {number | null} tick On which it was counted, if that may not be the one shown.
 */
export function showHeatKey(heat, tick) {
  byId("heat-key").hidden = !heat;
  if (!heat) return;
  const cells = heat.size / heat.engineSize;
  const what = cells === 1 ? "cell" : "square";
  const merged = heat.engineSize > 0 && cells > 1 ? ` (${grouped(cells)} × ${grouped(cells)} cells)` : "";
  const when = tick === null ? "" : `, on tick ${grouped(tick)}`;
  setText("heat-title", `Identities in a ${what} of side ${briefly(heat.size)}${merged}${when}`);
  setText("heat-most", grouped(heat.most));
}
