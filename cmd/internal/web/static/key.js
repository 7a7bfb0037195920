// The key of the scramble view: a seed, or a file of tours. Neither ever enters the address
// or the browser's storage.

import { field, find, offer, onClick, onFileChosen, part } from "./common.js";

export class Key {
  /** @type {File | undefined} */
  tours;
  #seed = field("#seed");
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    onFileChosen("#pick-tours", "#tours", (file) => this.useTours(file));
    onClick(document, "#use-seed", () => {
      this.useTours(undefined);
      this.focus();
    });
    this.#seed.addEventListener("input", () => {
      part(document, "#keep-seed").hidden = true;
      onChange();
    });
    field("#transpose").addEventListener("change", onChange);
  }

  /** @param {File | undefined} file */
  useTours(file) {
    this.tours = file;
    part(document, "#seed-key").hidden = Boolean(file);
    part(document, "#tour-key").hidden = !file;
    field("#transpose").checked = false;
    if (file) {
      const link = find(document, "#save-tours", HTMLAnchorElement);
      offer(link, file);
      link.download = part(document, "#tours-name").textContent = file.name;
    }
    this.#onChange();
  }

  /** @param {string} seed */
  useMadeSeed(seed) {
    this.#seed.value = seed;
    part(document, "#keep-seed").hidden = false;
    part(document, "#keep-seed code").textContent = seed; // A phone's field is too narrow to show it whole.
    this.#onChange();
    this.#seed.focus();
    this.#seed.select();
  }

  focus() {
    part(document, this.tours ? "#use-seed" : "#seed").focus({ preventScroll: true });
  }

  /** @returns {Record<string, string>} */
  fields() {
    if (this.tours) return { transpose: field("#transpose").checked ? "yes" : "" };
    return { seed: this.#seed.value };
  }
}
