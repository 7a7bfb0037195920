// A task's file, or several: taken by drop, paste, dialog or as the sample.
// It goes to the jobs as bytes: a canvas would premultiply its alpha and convert its colours.

import { field, find, fromTemplate, isTyping, onClick, onFileChosen, part } from "./common.js";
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
 * @property {File[]} [files] all of them, if there are several; none has been looked at
 */

export class Picker {
  element = fromTemplate("#picker");
  /** @type {Choice | undefined} */
  choice;

  /** @param {(files: File[], frame: string) => void} onOffer is given files that are yet to be looked at */
  constructor(onOffer) {
    const { element } = this;
    /** @param {File[]} files */
    const take = (...files) => files.length > 0 && element.offsetParent !== null && onOffer(files, "");

    onFileChosen(part(element, ".pick"), field(element, ".file"), take);
    onClick(element, ".sample", async () => onOffer([new File([await loadSample()], "sample.png")], ""));
    const frame = field(element, ".frame input");
    frame.addEventListener("input", () => this.choice && onOffer([this.choice.file], frame.value));
    document.addEventListener("paste", ({ clipboardData }) => {
      if (clipboardData && !isText(clipboardData)) take(...clipboardData.files);
    });
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      element.classList.add("over");
    });
    document.addEventListener("dragleave", () => element.classList.remove("over"));
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      element.classList.remove("over");
      take(...(event.dataTransfer?.files ?? []));
    });
  }

  /** @param {Choice} choice */
  show(choice) {
    const { element } = this;
    const { file, frame, found, files } = (this.choice = choice);
    part(element, ".chosen").textContent = files ? `${files.length} files` : file.name;
    part(element, ".about").textContent = files ? `${file.name} and others` : found ? describe(found) : "";
    part(element, ".frame").hidden = frame === "";
    field(element, ".frame input").value = frame;

    const canvas = part(element, ".canvas");
    canvas.hidden = !found;
    if (!found) return;
    find(canvas, "img", HTMLImageElement).src = found.preview;
    canvas.style.setProperty("--shape", String(found.width / found.height));
  }
}

/**
 * A word processor or a spreadsheet copies a picture of the text along with it, and that text may be a seed.
 * @param {DataTransfer} clipboard
 */
function isText(clipboard) {
  return clipboard.getData("text/plain") !== "" && (isTyping() || clipboard.types.includes("text/html"));
}

/** @param {Inspection} found */
function describe({ width, height, mode, scrambled }) {
  const size = `${width}×${height}`;
  if (mode) return `${size}, scrambled. Its mode: ${mode}.`;
  return scrambled ? `${size}. It looks scrambled.` : size;
}
