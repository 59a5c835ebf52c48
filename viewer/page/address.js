// What is shown is kept in the address, so that a reload or a link comes back to it.
import { grouped } from "./format.js";
import { planes } from "./viewport.js";

/** @import { Shot } from "./shot.js" */
/** @import { Viewer } from "./viewer.js" */

/** Browsers limit how often the address may change. */
const addressPause = 350;
let addressTimer = 0;
/** What is to be written when the pause is over. @type {string | null} */
let waitingAddress = null;

function writeWaitingAddress() {
  addressTimer = 0;
  if (waitingAddress === null || waitingAddress === location.hash) return;
  history.replaceState(null, "", waitingAddress);
  waitingAddress = null;
  addressTimer = window.setTimeout(writeWaitingAddress, addressPause);
}

/**
 * It leaves out what `readAddress` would choose anyway.
 * @param {Viewer} viewer
 * @param {Shot} shot
 */
export function writeAddress(viewer, shot) {
  const { catalog, identity } = viewer;
  const fields = new URLSearchParams({ tick: String(shot.frame.figures.tick) });
  fields.set("player", shot.player === null ? "none" : catalog.players.id(shot.player));
  if (identity !== null) fields.set("id", catalog.identities.id(identity));
  const obvious = (identity === null ? null : shot.spotOf(identity)) ?? shot.anchors.at(0);
  if (viewer.space !== (obvious?.space ?? viewer.spaces[0] ?? 0)) fields.set("space", catalog.spaces.id(viewer.space));
  if (viewer.planeIsFixed) fields.set("plane", viewer.viewport.plane);
  if (viewer.showsHeat) fields.set("heat", "1");
  waitingAddress = `#${fields}`;
  if (addressTimer === 0) writeWaitingAddress();
}

/**
 * The frame of that tick, or else the nearest one.
 * @param {Viewer} viewer
 * @param {string | null} text
 * @param {string[]} lacks
 */
function frameNamed({ recording: { timeline }, lastFrame }, text, lacks) {
  if (text === null) return 0;
  const wanted = Number(text) || 0;
  const later = timeline.findIndex(({ tick }) => tick >= wanted);
  const frame = later < 0 ? lastFrame : later;
  if (timeline[frame].tick !== wanted) {
    const [first, last] = [timeline[0], timeline[lastFrame]].map(({ tick }) => grouped(tick));
    lacks.push(`This page has no tick ${text}. Its ticks run from ${first} to ${last}; --from and --to choose others.`);
  }
  return frame;
}

/**
 * Another player's view would pass for the one asked for, so there is then none.
 * @param {Viewer} viewer
 * @param {string | null} text
 * @param {string[]} lacks
 */
function playerNamed({ recording: { stays }, catalog, frame }, text, lacks) {
  if (text === "none") return null;
  if (text === null) {
    const present = [...stays].find(([, { first, last }]) => first <= frame && frame <= last);
    return present?.[0] ?? [...stays.keys()].at(0) ?? null;
  }
  const player = catalog.players.matches(text).find((number) => stays.has(number)) ?? null;
  if (player === null) lacks.push(`This page has no player ${text}. --player ID keeps one that was left out.`);
  return player;
}

/**
 * What it does not name starts from the default. Returns a sentence for each thing that it names and the page lacks.
 * @param {Viewer} viewer
 */
export function readAddress(viewer) {
  waitingAddress = null;
  const { catalog } = viewer;
  const fields = new URLSearchParams(location.hash.slice(1));
  const field = (/** @type {string} */ name) => fields.get(name) || null;
  /** @type {string[]} */
  const lacks = [];
  const frame = frameNamed(viewer, field("tick"), lacks);
  viewer.setPlane(planes.find((plane) => plane === field("plane")) ?? null);
  viewer.seek(frame);
  viewer.showSpace(viewer.spaces[0] ?? 0);
  viewer.pick(playerNamed(viewer, field("player"), lacks));
  if (field("tick") !== null) viewer.seek(frame);

  const [id, spaceId] = [field("id"), field("space")];
  const identity = id === null ? null : (catalog.identities.matches(id).at(0) ?? null);
  viewer.set({ identity, showsHeat: field("heat") === "1" });
  if (identity !== null) viewer.reveal(identity);
  else if (id !== null) lacks.push(`This page has no identity ${id}.`);

  const space = spaceId === null ? null : (catalog.spaces.matches(spaceId).at(0) ?? null);
  if (space !== null) viewer.showSpace(space);
  else if (spaceId !== null) lacks.push(`This page has no space ${spaceId}.`);
  return lacks;
}
