// Makes and finds elements. Text only ever goes in as text; the page's policy refuses markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`its element "${id}" is missing`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function chip(label, act) {
  const button = element("button", "chip", label);
  button.addEventListener("click", act);
  return button;
}

/**
 * If a button in it had the focus, the new one with the same label gets it, or else the container.
 * @param {string} id Of an element with a `tabindex`.
 * @param {(Node | string)[]} children
 */
export function refill(id, children) {
  const container = byId(id);
  const focused = document.activeElement;
  const hadFocus = focused !== container && container.contains(focused);
  container.replaceChildren(...children);
  if (!hadFocus) return;
  const same = [...container.querySelectorAll("button")].find((each) => each.textContent === focused?.textContent);
  (same ?? container).focus({ preventScroll: true });
}

/**
 * Leaves the element alone if it has the text already, which saves a layout.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = byId(id);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Gives a canvas so many CSS pixels at the screen's resolution, and returns its context, which draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function prepareCanvas(canvas, width, height) {
  const ratio = Math.min(devicePixelRatio, 2);
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * ratio)));
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("the browser cannot draw on a canvas");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  return { context, ratio };
}
