// Tick time and events over the whole run.
import { prepareCanvas, setText, typed } from "./dom.js";
import { briefly, grouped, roundUp } from "./format.js";
import { cssColor, palette } from "./palette.js";

/** @import { Color } from "./palette.js" */
/** @import { Figures } from "./recording.js" */

/** @typedef {{color: Color, downward?: boolean, value: (figures: Figures) => number}} Series */

const widestBar = 40;
const phaseNames = ["positions", "relocate", "resolve", "publish"];

/** @param {Figures} figures */
function tickTime({ phases }) {
  return phases.reduce((sum, phase) => sum + phase);
}

/** Bars for each frame. Where frames outnumber pixels, a bar stands for the greatest of its frames. A white cap marks one that is off the scale. */
class Chart {
  #bars = document.createElement("canvas");
  #drawnFor = "";

  /**
   * @param {string} id
   * @param {Figures[]} timeline
   * @param {Series[]} series
   * @param {(top: number) => string} spell
   */
  constructor(id, timeline, series, spell) {
    this.canvas = typed(id, HTMLCanvasElement);
    this.timeline = timeline;
    this.series = series;
    this.spell = spell;
    // The first tick, on which everything enters, or a few spikes would flatten the rest.
    const steady = timeline.length > 1 ? timeline.filter(({ tick }) => tick > 1) : timeline;
    const heights = Float64Array.from(steady, (figures) => Math.max(...series.map(({ value }) => value(figures))));
    const [usual, greatest] = [0.9, 1].map((share) => heights.sort()[Math.ceil(share * heights.length) - 1]);
    this.top = roundUp(Math.min(greatest, 3 * usual || greatest) || 1);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #drawBars(width, height) {
    const { context } = prepareCanvas(this.#bars, width, height);
    context.fillStyle = cssColor(palette.background);
    context.fillRect(0, 0, width, height);
    const base = this.series.some(({ downward }) => downward) ? Math.round(height / 2) : height;
    const bars = Math.min(this.timeline.length, Math.floor(width));
    const step = width / bars;
    for (let bar = 0; bar < bars; bar++) {
      const [from, to] = [bar, bar + 1].map((edge) => Math.floor((edge * this.timeline.length) / bars));
      const [left, right] = [bar, bar + 1].map((edge) => Math.round(edge * step));
      for (const { color, downward, value } of this.series) {
        const most = this.timeline.slice(from, to).reduce((so, figures) => Math.max(so, value(figures)), 0);
        const length = most > 0 ? Math.max(1, Math.min(1, most / this.top) * base) : 0;
        const thickness = Math.min(widestBar, right - left - (step > 3 ? 1 : 0));
        const start = Math.floor((left + right - thickness) / 2);
        context.fillStyle = cssColor(color, 0.85);
        context.fillRect(start, downward ? base + 1 : base - length, thickness, length);
        context.fillStyle = cssColor(palette.anchor);
        if (most > this.top) context.fillRect(start, downward ? height - 3 : 0, thickness, 3);
      }
    }
    setText(`${this.canvas.id}-top`, this.spell(this.top));
  }

  /** @param {number} frame */
  draw(frame) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0) return;
    const { context, ratio } = prepareCanvas(this.canvas, width, height);
    const size = `${width} ${height} ${ratio}`;
    if (this.#drawnFor !== size) this.#drawBars(width, height);
    this.#drawnFor = size;
    context.drawImage(this.#bars, 0, 0, width, height);
    context.fillStyle = cssColor(palette.anchor);
    context.fillRect(Math.round(((frame + 0.5) * width) / this.timeline.length) - 1, 0, 2, height);
  }

  /** @param {(frame: number) => void} seek */
  onSeek(seek) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.buttons !== 1) return;
      this.canvas.setPointerCapture(event.pointerId);
      seek(Math.floor((event.offsetX / this.canvas.clientWidth) * this.timeline.length));
    };
    this.canvas.addEventListener("pointerdown", follow);
    this.canvas.addEventListener("pointermove", follow);
  }
}

export class Charts {
  /**
   * @param {Figures[]} timeline
   * @param {(frame: number) => void} seek
   */
  constructor(timeline, seek) {
    this.timeline = timeline;
    /** @type {Series[]} */
    const events = [
      { color: palette.entered, value: ({ entered }) => entered },
      { color: palette.left, downward: true, value: ({ exited }) => exited },
    ];
    this.charts = [
      new Chart("times", timeline, [{ color: palette.seen, value: tickTime }], (top) => `${briefly(top)} ms`),
      new Chart("events", timeline, events, (top) => `±${grouped(top)}`),
    ];
    for (const chart of this.charts) chart.onSeek(seek);
  }

  /** @param {number} frame */
  draw(frame) {
    for (const chart of this.charts) chart.draw(frame);
    const figures = this.timeline[frame];
    const phases = figures.phases.map((time, phase) => `${phaseNames[phase]} ${time.toFixed(2)}`);
    setText("times-now", `${tickTime(figures).toFixed(3)} ms`);
    setText("times-phases", phases.join(", "));
    setText("events-now", `▲ ${grouped(figures.entered)} entered, ▼ ${grouped(figures.exited)} left`);
  }
}
