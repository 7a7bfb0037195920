// A task's file: taken by drop, paste, dialog or as the sample.
// It goes to the jobs as bytes: a canvas would premultiply its alpha and convert its colours.

import { field, find, fromTemplate, onClick, onFileChosen, part } from "./common.js";
import { loadSample } from "./transport.js";

/**
 * @typedef {object} Inspection
 * @property {number} width
 * @property {number} height
 * @property {string} preview
 * @property {boolean} scrambled
 * @property {string} mode
 * @property {boolean} tours
 *
 * @typedef {object} Choice
 * @property {File} file
 * @property {string} frame the page of a TIFF, or empty
 * @property {Inspection} [found] is nothing for a file that is no picture
 */

export class Picker {
  element = fromTemplate("#picker");
  /** @type {Choice | undefined} */
  choice;

  /** @param {(file: File, frame: string) => void} onOffer is given a file that is yet to be looked at */
  constructor(onOffer) {
    const { element } = this;
    /** @param {File | undefined} file */
    const take = (file) => file && element.offsetParent !== null && onOffer(file, "");

    onFileChosen(part(element, ".pick"), field(element, ".file"), take);
    onClick(element, ".sample", async () => onOffer(new File([await loadSample()], "sample.png"), ""));
    const frame = field(element, ".frame input");
    frame.addEventListener("input", () => this.choice && onOffer(this.choice.file, frame.value));
    document.addEventListener("paste", (event) => take(event.clipboardData?.files[0]));
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      element.classList.add("over");
    });
    document.addEventListener("dragleave", () => element.classList.remove("over"));
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      element.classList.remove("over");
      take(event.dataTransfer?.files[0]);
    });
  }

  /** @param {Choice} choice */
  show(choice) {
    const { element } = this;
    const { file, frame, found } = (this.choice = choice);
    part(element, ".chosen").textContent = file.name;
    part(element, ".about").textContent = found ? describe(found) : "";
    part(element, ".frame").hidden = frame === "";
    field(element, ".frame input").value = frame;

    const canvas = part(element, ".canvas");
    canvas.hidden = !found;
    if (!found) return;
    find(canvas, "img", HTMLImageElement).src = found.preview;
    canvas.style.setProperty("--shape", String(found.width / found.height));
  }
}

/** @param {Inspection} found */
function describe({ width, height, mode, scrambled }) {
  const size = `${width}×${height}`;
  if (mode) return `${size}, scrambled. Its mode: ${mode}.`;
  return scrambled ? `${size}. It may be scrambled, but has no header.` : size;
}
