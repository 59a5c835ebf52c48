// The bars above and below the map.
import { byId, element, setText, typed } from "./dom.js";
import { counted, grouped } from "./format.js";
import { planes } from "./viewport.js";

/** @import { Shot } from "./shot.js" */
/** @import { Viewer } from "./viewer.js" */

const speeds = [1, 2, 5, 10, 20, 30, 60];

/**
 * @param {string} id
 * @param {[string | number, string][]} options Values and their labels.
 * @param {(value: string) => void} choose
 */
function bindSelect(id, options, choose) {
  const select = typed(id, HTMLSelectElement);
  for (const [value, label] of options) select.add(new Option(label, String(value)));
  // A list takes all keys, so after a choice with the mouse it gives them back to the map.
  let isByPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    select.addEventListener(type, () => {
      isByPointer = type === "pointerdown";
    });
  }
  select.addEventListener("change", () => {
    choose(select.value);
    if (isByPointer) select.blur();
  });
  return select;
}

/** @param {Viewer} viewer */
function bindFind(viewer) {
  const input = typed("find", HTMLInputElement);
  input.addEventListener("input", () => {
    input.setCustomValidity("");
    viewer.set({ matches: [] });
  });
  input.addEventListener("keydown", (event) => {
    const text = input.value.trim();
    if (event.key !== "Enter" || text === "") return;
    const matches = viewer.catalog.identities.matches(text);
    const identity = (viewer.shot?.livingFirst(matches) ?? matches).at(0);
    if (identity === undefined) {
      const sampled = viewer.shot?.world.isSampled ? " It may be left out; --identities all keeps every one." : "";
      input.setCustomValidity(`No identity in this page has that id or name.${sampled}`);
      input.reportValidity();
      return;
    }
    viewer.set({ matches: matches.length > 1 ? matches : [] });
    viewer.reveal(identity, true);
    input.blur();
  });
}

/** @param {string[]} sentences */
export function showNotice(sentences) {
  byId("notice").hidden = sentences.length === 0;
  setText("notice-text", sentences.join(" "));
}

export class Controls {
  slider = typed("slider", HTMLInputElement);

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    const { recording, catalog } = viewer;
    document.title = `${recording.title} · Purview`;
    setText("title", recording.title);
    const leftOut = typed("left-out", HTMLDetailsElement);
    leftOut.hidden = recording.omissions.length === 0;
    // On a narrow screen the list would push the map out of sight.
    leftOut.open = window.innerWidth >= 1000;
    byId("omissions").append(...recording.omissions.map((text) => element("li", "", text)));

    /** @type {(values: number[], label: (value: number) => string) => [number, string][]} */
    const labelled = (values, label) => values.map((value) => [value, label(value)]);
    const players = labelled([...recording.stays.keys()], (player) => catalog.players.label(player));
    const spaces = labelled(viewer.spaces, (space) => catalog.spaces.label(space));
    const paces = labelled(speeds, (speed) => `${speed} a second`);
    /** @type {[string, string][]} */
    const sides = planes.map((plane) => [plane, plane]);
    this.player = bindSelect("player", [["", "none"], ...players], (value) =>
      viewer.pick(value ? Number(value) : null),
    );
    this.space = bindSelect("space", spaces, (value) => viewer.showSpace(Number(value)));
    this.plane = bindSelect("plane", sides, (value) => viewer.setPlane(value));
    this.speed = bindSelect("speed", paces, (value) => viewer.set({ speed: Number(value) }));
    this.slider.max = String(viewer.lastFrame);
    this.slider.addEventListener("input", () => viewer.seek(this.slider.valueAsNumber));
    bindFind(viewer);

    const clicks = {
      play: () => viewer.togglePlay(),
      back: () => viewer.seek(viewer.frame - 1),
      on: () => viewer.seek(viewer.frame + 1),
      heat: () => viewer.set({ showsHeat: !viewer.showsHeat }),
      follow: () => viewer.set({ follows: !viewer.follows }),
      "zoom-in": () => viewer.zoom(1.5),
      "zoom-out": () => viewer.zoom(1 / 1.5),
      whole: () => viewer.showSpace(viewer.space),
      "close-notice": () => showNotice([]),
      "show-help": () => typed("help", HTMLDialogElement).showModal(),
    };
    for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
  }

  /** @param {Shot} shot */
  show({ frame, world }) {
    const { viewer } = this;
    const { tick, identities, players } = frame.figures;
    const kept = world.isSampled ? `${grouped(world.numbers.length)} of ` : "";
    setText("summary", `${kept}${counted(identities, "identity", "identities")} · ${counted(players, "player")}`);
    setText("tick", `Tick ${grouped(tick)} of ${grouped(viewer.recording.timeline[viewer.lastFrame].tick)}`);
    setText("play", viewer.playing ? "Pause" : "Play");
    byId("heat").ariaPressed = String(viewer.showsHeat);
    byId("follow").ariaPressed = String(viewer.follows);
    this.slider.ariaValueText = `tick ${tick}`;
    /** @type {[HTMLInputElement | HTMLSelectElement, string | number][]} */
    const values = [
      [this.slider, viewer.frame],
      [this.player, viewer.player ?? ""],
      [this.space, viewer.space],
      [this.plane, viewer.viewport.plane],
      [this.speed, viewer.speed],
    ];
    for (const [control, value] of values) if (control.value !== String(value)) control.value = String(value);
  }
}
