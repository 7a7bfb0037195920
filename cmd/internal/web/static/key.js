// A task's key: a seed, or a file of tours. Neither ever enters the address or the browser's storage.

import { field, find, fromTemplate, offer, onClick, onFileChosen, part } from "./common.js";

export class Key {
  element = fromTemplate("#key");
  /** @type {File | undefined} */
  tours;
  #seed = field(this.element, ".seed");
  #transpose = field(this.element, ".transpose");
  #onChange;
  /** The seed that a made one has replaced. */
  #earlier = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    const { element } = this;
    this.#onChange = onChange;
    onFileChosen(part(element, ".pick-tours"), field(element, ".tours"), (file) => this.useTours(file));
    onClick(element, ".use-seed", () => {
      this.useTours(undefined);
      this.focus();
    });
    onClick(element, ".trim", () => {
      this.#useSeed(this.#seed.value.trim());
      this.focus();
    });
    onClick(element, ".undo", () => {
      this.#useSeed(this.#earlier);
      this.focus();
    });
    this.#seed.addEventListener("input", () => this.#seedChanged());
    this.#transpose.addEventListener("change", onChange);
  }

  get isEmpty() {
    return !this.tours && this.#seed.value === "";
  }

  /** @param {Key} other */
  copy(other) {
    this.#useSeed(other.#seed.value);
    this.useTours(other.tours);
    this.#transpose.checked = other.#transpose.checked;
  }

  /** @param {File | undefined} file */
  useTours(file) {
    this.tours = file;
    part(this.element, ".seed-key").hidden = Boolean(file);
    part(this.element, ".tour-key").hidden = !file;
    this.#transpose.checked = false;
    if (file) {
      const link = find(this.element, ".save-tours", HTMLAnchorElement);
      offer(link, file);
      link.download = part(this.element, ".tour-key b").textContent = file.name;
    }
    this.#onChange();
  }

  /** @param {string} seed */
  useMadeSeed(seed) {
    this.#earlier = this.#seed.value;
    this.#useSeed(seed);
    part(this.element, ".undo").hidden = this.#earlier === "";
    part(this.element, ".keep-seed").hidden = false;
    part(this.element, ".keep-seed code").textContent = seed; // A phone's field is too narrow to show it whole.
    this.#seed.focus();
    this.#seed.select();
  }

  /** @param {string} seed */
  #useSeed(seed) {
    this.#seed.value = seed;
    this.#seedChanged();
  }

  /** A phone's keyboard adds a space after a word that it completes, and nobody sees it. */
  #seedChanged() {
    const seed = this.#seed.value;
    const where = seed === seed.trimStart() ? "ends" : "begins";
    part(this.element, ".spaces").hidden = seed === seed.trim();
    part(this.element, ".spaces p").textContent = `The seed ${where} with a space, which counts.`;
    part(this.element, ".keep-seed").hidden = part(this.element, ".undo").hidden = true;
    this.#onChange();
  }

  focus() {
    part(this.element, this.tours ? ".use-seed" : ".seed").focus({ preventScroll: true });
  }

  /** @returns {Record<string, string>} */
  fields() {
    if (this.tours) return { transpose: this.#transpose.checked ? "yes" : "" };
    return { seed: this.#seed.value };
  }
}
