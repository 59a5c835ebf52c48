// Draws the map, layer by layer.
import { byId, prepareCanvas, typed } from "./dom.js";
import { briefly, roundUp } from "./format.js";
import { Heat } from "./heat.js";
import { Projection, stampMarks } from "./marks.js";
import { drawRay, endsOfRay, paintOccluders } from "./occluders.js";
import { palette } from "./palette.js";
import { Pen } from "./pen.js";
import { Raster } from "./raster.js";
import { drawRing, labelRing, ringsOf } from "./rings.js";
import { drawShapes } from "./shapes.js";

/** @import { Ray } from "./level.js" */
/** @import { Color } from "./palette.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Viewport } from "./viewport.js" */

/** @type {Color} */
const labelColor = [170, 177, 190];
const mostNamedOnScreen = 200;

/**
 * Returns the labels of its lines.
 * @param {Pen} pen
 */
function drawGrid(pen) {
  const { viewport, context } = pen;
  const { width, height } = viewport;
  const step = roundUp(110 / viewport.scale);
  const [left, top] = viewport.toFlat([0, 0]);
  const at = (/** @type {number} */ line) => briefly(line * step, 12);
  context.fillStyle = "rgb(255 255 255 / 0.05)";
  /** @type {[string, [number, number]][]} */
  const labels = [];
  for (let nth = 0; nth * step * viewport.scale < Math.max(width, height); nth++) {
    const [column, line] = [Math.ceil(left / step) + nth, Math.floor(top / step) - nth];
    const [x, y] = viewport.flatToScreen(column * step, line * step).map(Math.round);
    context.fillRect(x, 0, 1, height);
    context.fillRect(0, y, width, 1);
    labels.push([`${viewport.plane[0]} ${at(column)}`, [x + 4, height - 6]]);
    labels.push([`${viewport.plane[1]} ${at(line)}`, [5, y - 5]]);
  }
  return labels;
}

/**
 * @param {Pen} pen
 * @param {Shot} shot
 * @param {Projection} projection
 */
function drawNames(pen, { catalog, world }, { rows, xs, ys }) {
  if (rows.length > mostNamedOnScreen) return;
  for (const row of rows) {
    const name = catalog.identities.names.get(world.numbers[row]);
    if (name) pen.label(name, [xs[row] + 10, ys[row] + 4], labelColor);
  }
}

/**
 * @param {Pen} pen
 * @param {Shot} shot
 * @param {number} identity
 * @param {number} space
 */
function drawSelection(pen, shot, identity, space) {
  const spot = shot.spotOf(identity);
  if (spot?.space !== space) return;
  const [x, y] = pen.viewport.toScreen(spot.position);
  for (const right of [-1, 1]) {
    for (const down of [-1, 1]) {
      /** @type {(across: number, along: number) => [number, number]} */
      const at = (across, along) => [x + right * across, y + down * along];
      pen.path([at(12, 6), at(12, 12), at(6, 12)], false);
    }
  }
  pen.finish({ color: palette.anchor, width: 2 });
  pen.keepClear([x, y], 14);
  /** @type {(width: number) => [number, number][]} */
  const around = (width) => [
    [x + 17, y + 4],
    [x - 17 - width, y + 4],
    [x - width / 2, y + 26],
    [x - width / 2, y - 18],
  ];
  pen.labelAmong(shot.catalog.identities.label(identity), around, palette.anchor);
}

/**
 * Labels keep off the buttons, the anchors and what has just come or gone.
 * @param {Pen} pen
 * @param {Shot} shot
 * @param {number} space
 * @param {Projection} projection
 */
function keepMarksClear(pen, { anchors, view, world }, space, { xs, ys }) {
  const tools = byId("tools");
  pen.keepBoxClear([tools.offsetLeft, 0, pen.viewport.width, tools.offsetTop + tools.offsetHeight]);
  for (const anchor of anchors.slice(0, mostNamedOnScreen)) {
    if (anchor.space === space) pen.keepClear(pen.viewport.toScreen(anchor.position), 7.5);
  }
  const news = view ? [...view.entered, ...view.outOfSight].map((number) => world.rowOf(number)) : [];
  if (news.length <= mostNamedOnScreen)
    for (const row of news) if (xs[row] >= 0) pen.keepClear([xs[row], ys[row]], 7.5);
}

export class MapPainter {
  canvas = typed("map", HTMLCanvasElement);
  #raster = new Raster(1, 1, 1);
  /** As last drawn. @type {Projection | null} */
  projection = null;
  /** @type {Heat | null} */
  heat = null;

  /**
   * @param {Shot} shot
   * @param {{viewport: Viewport, space: number, identity: number | null, showsHeat: boolean}} settings
   * @param {Ray | null} ray That of the selected pair, if it is blocked.
   */
  draw(shot, { viewport, space, identity, showsHeat }, ray) {
    const { context, ratio } = prepareCanvas(this.canvas, viewport.width, viewport.height);
    const { width, height } = this.canvas;
    if (this.#raster.width !== width || this.#raster.height !== height || this.#raster.ratio !== ratio) {
      this.#raster = new Raster(width, height, ratio);
    }
    const raster = this.#raster;
    const projection = new Projection(shot, viewport, space);
    this.projection = projection;
    this.heat = showsHeat ? new Heat(shot, viewport, space) : null;
    raster.clear(palette.background);
    this.heat?.paint(raster);
    paintOccluders(raster, shot.frame.occludersIn(space), viewport, ray);
    stampMarks(raster, shot, { viewport, space, projection, showsHeat });
    context.putImageData(raster.image, 0, 0);

    const pen = new Pen(context, viewport);
    const selectedRow = identity === null ? -1 : shot.world.rowOf(identity);
    const rings = ringsOf(viewport, shot, space, selectedRow >= 0 ? shot.kind(selectedRow) : null);
    const gridLabels = drawGrid(pen);
    for (const ring of rings) drawRing(pen, ring);
    // Of two labels that want one place, the earlier gets it.
    if (identity !== null) drawSelection(pen, shot, identity, space);
    keepMarksClear(pen, shot, space, projection);
    const rayEnds = endsOfRay(shot, { viewport, space, identity }, ray);
    if (ray && rayEnds) drawRay(pen, ray, rayEnds);
    for (const [text, point] of gridLabels) pen.label(text, point, [132, 139, 152]);
    drawShapes(pen, shot, space, selectedRow);
    for (const ring of rings) labelRing(pen, ring);
    drawNames(pen, shot, projection);
  }
}
