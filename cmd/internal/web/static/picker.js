// The chosen file: taken by drop, paste, dialog or as the sample, and then looked at.
// It goes to the jobs as bytes: a canvas would premultiply its alpha and convert its colours.

import { field, find, onClick, onFileChosen, part, Refusal } from "./common.js";
import { ask } from "./jobs.js";
import { loadSample } from "./transport.js";

/**
 * @typedef {object} Inspection
 * @property {number} width
 * @property {number} height
 * @property {string} preview
 * @property {boolean} scrambled
 * @property {string} mode
 * @property {boolean} tours
 */

export class Picker {
  /** @type {File | undefined} */
  file;
  /**
   * What the file proves to be. It is nothing for one that is no picture.
   * @type {Promise<Inspection | undefined>}
   */
  inspected = Promise.resolve(undefined);

  #inspecting = new AbortController();
  #listener;

  /**
   * @param {HTMLElement} view
   * @param {{changed(): void, inspected(found: Inspection): void, refused(error: unknown): void}} listener
   */
  constructor(view, listener) {
    this.#listener = listener;
    const drop = part(view, "#drop");
    /** @param {File | undefined} file */
    const take = (file) => file && !view.hidden && this.choose(file);

    onFileChosen("#pick", "#file", take);
    onClick(view, "#sample", async () => take(new File([await loadSample()], "sample.png")));
    field("#frame").addEventListener("input", () => this.#inspect());
    document.addEventListener("paste", (event) => take(event.clipboardData?.files[0]));
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      drop.classList.add("over");
    });
    document.addEventListener("dragleave", () => drop.classList.remove("over"));
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      drop.classList.remove("over");
      take(event.dataTransfer?.files[0]);
    });
  }

  /** @param {File} file */
  choose(file) {
    this.file = file;
    part(document, "#chosen").textContent = file.name;
    part(document, "#frame-row").hidden = true;
    field("#frame").value = "";
    this.#inspect();
  }

  fields() {
    return { frame: field("#frame").value };
  }

  #inspect() {
    this.#inspecting.abort();
    this.#inspecting = new AbortController();
    const { signal } = this.#inspecting;
    const about = part(document, "#about-chosen");
    about.textContent = "Reading…";
    part(document, "#canvas").hidden = true;
    this.#listener.changed();

    const asked = ask("inspect", { file: this.file, fields: this.fields() }, signal, () => {});
    this.inspected = asked.then(
      ({ value }) => {
        if (signal.aborted) return undefined;
        this.#show(value);
        return value;
      },
      (error) => {
        if (signal.aborted) return undefined;
        about.textContent = "";
        if (error instanceof Refusal && error.remedy === "frame") part(document, "#frame-row").hidden = false;
        this.#listener.refused(error);
        return undefined;
      },
    );
  }

  /** @param {Inspection} found */
  #show(found) {
    let about = `${found.width}×${found.height}`;
    if (found.mode) about += `, scrambled. Its mode: ${found.mode}.`;
    else if (found.scrambled) about += ". It looks scrambled, and has no header.";
    part(document, "#about-chosen").textContent = about;

    find(document, "#chosen-preview", HTMLImageElement).src = found.preview;
    const canvas = part(document, "#canvas");
    canvas.style.setProperty("--shape", String(found.width / found.height));
    canvas.hidden = false;
    this.#listener.inspected(found);
  }
}
