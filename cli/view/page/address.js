// The tick, the player and the identity are kept in the address, so that a reload or a link comes back to them.

/** @import { Viewer } from "./viewer.js" */

let addressTimer = 0;

/**
 * Browsers limit how often the address may change, so this waits for a pause.
 * @param {Viewer} viewer
 */
export function writeAddress({ recording, catalog, frame, player, identity }) {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => {
    const fields = new URLSearchParams({ tick: String(recording.timeline[frame].tick) });
    if (player !== null) fields.set("player", catalog.players.id(player));
    if (identity !== null) fields.set("id", catalog.identities.id(identity));
    history.replaceState(null, "", `#${fields}`);
  }, 300);
}

/**
 * What it does not name, or names wrongly, starts from the default.
 * @param {Viewer} viewer
 */
export function readAddress(viewer) {
  clearTimeout(addressTimer);
  const { recording, catalog } = viewer;
  const fields = new URLSearchParams(location.hash.slice(1));
  const frame = recording.timeline.findIndex(({ tick }) => tick >= Number(fields.get("tick")));
  const [player, identity] = [fields.get("player"), fields.get("id")];
  viewer.seek(frame);
  viewer.showSpace(viewer.space);

  const stays = [...recording.stays];
  const named = player ? catalog.players.find(player) : null;
  const present = stays.find(([, { first, last }]) => first <= viewer.frame && viewer.frame <= last) ?? stays[0];
  viewer.pick(named !== null && recording.stays.has(named) ? named : (present?.[0] ?? null));
  if (fields.has("tick")) viewer.seek(frame);

  viewer.identity = identity ? catalog.identities.find(identity) : null;
  if (viewer.identity !== null) viewer.reveal(viewer.identity);
}
