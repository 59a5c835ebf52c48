// Opens the recording, joins the parts, and draws whenever something has changed.
import { readAddress, writeAddress } from "./address.js";
import { Charts } from "./charts.js";
import { Controls, showNotice } from "./controls.js";
import { byId, setText } from "./dom.js";
import { bindGestures, Tip } from "./gestures.js";
import { bindKeys } from "./keys.js";
import { fillLegend, showHeatKey } from "./legend.js";
import { MapPainter } from "./map.js";
import { Panel } from "./panel.js";
import { openBlock } from "./reader.js";
import { Recording } from "./recording.js";
import { Viewer } from "./viewer.js";

/** @import { World } from "./world.js" */

/** @param {unknown} error */
function showFailure(error) {
  const cause = error instanceof Error ? error.message : String(error);
  setText("status", `This page cannot be shown: ${cause}. The file may be cut off, or the browser too old.`);
  byId("status").hidden = false;
  console.error(error);
}

/**
 * A small world may start with next to nothing in it, so its size is judged from all over the run.
 * @param {Recording} recording
 */
async function surveyOf(recording) {
  const { timeline } = recording;
  const worlds = [];
  if (timeline.every(({ identities }) => identities <= 2000)) {
    const step = Math.ceil(timeline.length / 12);
    for (let frame = 0; frame < timeline.length; frame += step) worlds.push((await recording.frame(frame)).world);
  }
  return worlds;
}

class App {
  #painter = new MapPainter();
  #isStale = false;
  #isDrawing = false;
  /** When the frame that is playing was due. @type {number | null} */
  #frameDue = null;

  /**
   * @param {Recording} recording
   * @param {World[]} survey
   */
  constructor(recording, survey) {
    const viewer = new Viewer(recording, survey, () => this.#redraw());
    this.viewer = viewer;
    if (recording.timeline.length < 20) viewer.speed = 2;
    this.controls = new Controls(viewer);
    this.panel = new Panel(viewer);
    this.charts = new Charts(recording.timeline, (frame) => viewer.seek(frame));
    fillLegend(recording.catalog, recording.meshes.length > 0);
    this.tip = new Tip(viewer, this.#painter);
    bindGestures(viewer, this.#painter, this.tip);
    bindKeys(viewer);
    const measure = () => {
      viewer.viewport.width = Math.max(1, this.#painter.canvas.clientWidth);
      viewer.viewport.height = Math.max(1, this.#painter.canvas.clientHeight);
      viewer.redraw();
    };
    measure();
    new ResizeObserver(measure).observe(this.#painter.canvas);
    window.addEventListener("hashchange", () => showNotice(readAddress(viewer)));
    showNotice(readAddress(viewer));
  }

  /** One drawing is under way at a time. Changes meanwhile are drawn next, all at once. */
  #redraw() {
    this.#isStale = true;
    document.body.ariaBusy = "true";
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    requestAnimationFrame((now) => this.#draw(now).catch(showFailure));
  }

  /**
   * Returns whether the frame changed.
   * @param {number} now
   */
  #play(now) {
    const { viewer } = this;
    this.#frameDue = viewer.playing ? (this.#frameDue ?? now) : null;
    if (this.#frameDue === null) return false;
    const period = 1000 / viewer.speed;
    // The slack keeps 60 a second from beating against a screen of that rate.
    if (now - this.#frameDue < period - 4) return false;
    // No frame is skipped: a slow machine plays more slowly.
    this.#frameDue = Math.max(this.#frameDue + period, now - period / 2);
    viewer.frame = Math.min(viewer.frame + 1, viewer.lastFrame);
    viewer.playing = viewer.frame < viewer.lastFrame;
    viewer.recording.readAhead(viewer.frame).catch(showFailure);
    return true;
  }

  /** @param {number} now */
  async #draw(now) {
    const { viewer } = this;
    if (this.#play(now) || this.#isStale) {
      this.#isStale = false;
      const { shot, identity, sentence, ray } = await viewer.prepare();
      this.charts.draw(shot.frame.index);
      this.#painter.draw(shot, viewer, ray);
      const counted = viewer.recording.timeline[shot.frame.index - shot.world.censusAge];
      showHeatKey(this.#painter.heat, shot.world.isSampled ? counted.tick : null);
      this.panel.show(shot, identity, sentence);
      this.controls.show(shot);
      this.tip.show();
      byId("status").hidden = true;
      // A change that is yet to be drawn may have come from the address.
      if (!this.#isStale) writeAddress(viewer, shot);
    }
    this.#isDrawing = this.#isStale || viewer.playing;
    if (this.#isDrawing) requestAnimationFrame((next) => this.#draw(next).catch(showFailure));
    else document.body.ariaBusy = "false";
  }
}

try {
  const recording = new Recording(await openBlock("index"));
  new App(recording, await surveyOf(recording));
} catch (error) {
  showFailure(error);
}
