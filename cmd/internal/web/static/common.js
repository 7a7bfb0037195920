// What all parts of the page share: finding and making elements, and the shape of a job.

/**
 * @typedef {object} Form What a job is given.
 * @property {Record<string, string>} fields
 * @property {File} [file]
 * @property {Blob} [tours] a file of tours, as the key
 *
 * @typedef {object} Reply
 * @property {any} value the job's value; for a file, what there is to say of that
 * @property {Blob} bytes the file, if there is one
 *
 * @typedef {(job: string, form: Form, signal: AbortSignal, onProgress: (text: string) => void) => Promise<Reply>} Send
 *
 * @typedef {object} Film A drawing with steps.
 * @property {string} svg
 * @property {string[]} counters one for each step
 * @property {string} summary
 * @property {string} seed
 * @property {boolean} failed
 * @property {string} [log]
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

/** @param {string} selector */
export const field = (selector) => find(document, selector, HTMLInputElement);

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
  if (!(focused instanceof HTMLInputElement)) return false;

  // A field that has just been hidden holds the focus until the page is next drawn.
  const isShown = focused.offsetParent !== null;
  return isShown && ["text", "number"].includes(focused.type);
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
 * @param {string} button
 * @param {string} selector
 * @param {(file: File) => void} choose
 */
export function onFileChosen(button, selector, choose) {
  const input = field(selector);
  onClick(document, button, () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) choose(file);
    input.value = ""; // Otherwise the same file could not be chosen again.
  });
}
