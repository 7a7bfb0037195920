// What all parts of the page share: finding and making elements, and the shape of a job.

/**
 * @typedef {object} Form What a job is given.
 * @property {Record<string, string>} fields
 * @property {File} [file]
 * @property {File} [tours] a file of tours, as the key
 * @property {File} [plain] the picture that the file is a cipher image of
 *
 * @typedef {object} Sent A form whose files have been read.
 * @property {Record<string, string>} fields
 * @property {string} fileName
 * @property {ArrayBuffer} [file]
 * @property {ArrayBuffer} [tours]
 * @property {ArrayBuffer} [plain]
 *
 * @typedef {object} Reply
 * @property {any} value the job's value; for a file, what there is to say of that
 * @property {Blob} bytes the file, if there is one
 *
 * @typedef {(job: string, form: Sent, signal: AbortSignal, onProgress: (text: string) => void) => Promise<Reply>} Send
 *
 * @typedef {{X: number, Y: number}} Point
 *
 * @typedef {object} Film A drawing with steps.
 * @property {string} svg
 * @property {string[]} counters one for each step
 * @property {string} summary
 * @property {string} [detail]
 * @property {string} seed
 * @property {boolean} failed
 * @property {string} [log]
 * @property {string} [tour] the one that is drawn, as a file that can be a key
 * @property {{corner: Point, cell: Point, columns: string[], rows: number}} [board] where a tour's squares lie
 * @property {Point[]} [places] of the knight in the drawing, one for each step
 * @property {number} [square] the side of one in the drawing
 * @property {string} [fitsOnly] the one size of picture that the tour can scramble
 */

/** A job's error, with the control that may help, and what a search found before it gave up. */
export class Refusal extends Error {
  /** @param {{error: string, remedy?: string, film?: Film}} refusal */
  constructor({ error, remedy, film }) {
    super(error);
    this.remedy = remedy;
    this.film = film;
  }
}

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const part = (parent, selector) => find(parent, selector, HTMLElement);

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const field = (parent, selector) => find(parent, selector, HTMLInputElement);

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {() => void} action
 */
export function onClick(parent, selector, action) {
  part(parent, selector).addEventListener("click", action);
}

/** Whether the focus is in a field for text, from which nothing that happens by itself may take it. */
export function isTyping() {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement)) return false;

  // A field that has just been hidden holds the focus until the page is next drawn.
  const isShown = focused.offsetParent !== null;
  return isShown && ["text", "number", "textarea"].includes(focused.type);
}

/** Whether the user has come to a field, or typed in one, since the latest job began. */
let hasGoneOn = false;
for (const kind of ["input", "focusin"]) document.addEventListener(kind, () => (hasGoneOn = true));

export function noteJobBegins() {
  hasGoneOn = false;
}

/**
 * Brings what is new into sight, and puts the focus at its start. That does nothing in a hidden view,
 * or while someone types.
 * @param {HTMLElement} element
 */
export function turnTo(element) {
  if (hasGoneOn && isTyping()) return;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: element.offsetHeight > innerHeight ? "start" : "nearest" });
}

/**
 * Makes an address that of a view's link, and also the page's own while that view is shown.
 * @param {HTMLElement} view
 * @param {URLSearchParams} state
 * @param {"pushState" | "replaceState"} how
 */
export function remember(view, state, how) {
  const address = `#${view.dataset.view}?${state}`.replace(/\?$/, "");
  part(document, `nav [data-to=${view.dataset.view}]`).setAttribute("href", address);
  if (view.hidden || address === location.hash) return;
  try {
    history[how](null, "", address);
  } catch {
    // Safari refuses an address that changes very often, as it does while a slider is dragged.
  }
}

/** @param {string} id */
export function fromTemplate(id) {
  const copy = document.importNode(find(document, id, HTMLTemplateElement).content, true);
  return part(copy, "*");
}

/**
 * @param {string} tag
 * @param {string} text
 */
export const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {string} clause */
export const sentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

/** @param {string} text */
export function parseSVG(text) {
  return document.importNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement, true);
}

/**
 * Points a link at a file, and frees the one before.
 * @param {HTMLAnchorElement} link
 * @param {Blob} file
 */
export function offer(link, file) {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(file);
}

/**
 * Empties an element, and frees the files that its links point at.
 * @param {HTMLElement} holder
 */
export function empty(holder) {
  for (const link of holder.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  holder.replaceChildren();
}

/**
 * Has the button open the dialog of a hidden file input.
 * @param {HTMLElement} button
 * @param {HTMLInputElement} input
 * @param {(...files: File[]) => void} choose
 */
export function onFileChosen(button, input, choose) {
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.length) choose(...input.files);
    input.value = ""; // Otherwise the same file could not be chosen again.
  });
}
