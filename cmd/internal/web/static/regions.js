// The regions to hide, drawn on the picture by mouse, finger or keyboard. They are kept in the
// picture's own pixels, so they stay in place at any size of the window.

import { fromTemplate, onClick, part } from "./common.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.round(Math.max(least, Math.min(value, most)));

/** @param {Box} box */
const asText = (box) => `${box.x},${box.y},${box.width}x${box.height}`;

export class Regions {
  /** @type {Map<HTMLElement, Box>} */
  #boxes = new Map();
  #picture = { width: 1, height: 1 };
  #layer = part(document, "#regions");
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#layer.addEventListener("pointerdown", (event) => this.#drag(event));
    onClick(document, "#add-region", () => {
      const { width, height } = this.#picture;
      this.#add({ x: width * 0.375, y: height * 0.375, width: width / 4, height: height / 4 }).focus();
    });
  }

  /**
   * Takes away all regions, for a picture of this size.
   * @param {{width: number, height: number}} picture
   */
  reset(picture) {
    this.#picture = picture;
    this.#boxes.clear();
    this.#layer.replaceChildren();
    this.#list();
  }

  /** Returns the regions as the command's --region takes them, with semicolons between. */
  text() {
    return [...this.#boxes.values()].map(asText).join("; ");
  }

  #list() {
    const list = this.text();
    part(document, "#region-list").textContent = list ? `Regions: ${list}` : "With no region, all is hidden.";
  }

  /** @param {Box} box */
  #add(box) {
    const element = fromTemplate("#region");
    onClick(element, "button", () => this.#remove(element));
    element.addEventListener("keydown", (event) => this.#press(element, event));
    this.#layer.append(element);
    this.#place(element, box);
    return element;
  }

  /** @param {HTMLElement} element */
  #remove(element) {
    if (element.contains(document.activeElement)) part(document, "#add-region").focus({ preventScroll: true });
    this.#boxes.delete(element);
    element.remove();
    this.#list();
    this.#onChange();
  }

  /**
   * Puts a region where it is wanted, as far as the picture allows.
   * @param {HTMLElement} element
   * @param {Box} wanted
   */
  #place(element, wanted) {
    const picture = this.#picture;
    const width = clamp(wanted.width, 1, picture.width);
    const height = clamp(wanted.height, 1, picture.height);
    const x = clamp(wanted.x, 0, picture.width - width);
    const y = clamp(wanted.y, 0, picture.height - height);
    this.#boxes.set(element, { x, y, width, height });
    Object.assign(element.style, {
      left: `${(100 * x) / picture.width}%`,
      top: `${(100 * y) / picture.height}%`,
      width: `${(100 * width) / picture.width}%`,
      height: `${(100 * height) / picture.height}%`,
    });
    element.setAttribute("aria-label", `Region of ${width} by ${height} pixels, at ${x}, ${y}`);
    this.#list();
    this.#onChange();
  }

  /**
   * @param {HTMLElement} element
   * @param {KeyboardEvent} event
   */
  #press(element, event) {
    const box = this.#boxes.get(element);
    const arrow = arrows[event.key];
    if (event.key === "Delete" || event.key === "Backspace") this.#remove(element);
    if (!box || !arrow) return;
    event.preventDefault();
    const stride = Math.ceil(Math.max(this.#picture.width, this.#picture.height) / 64);
    const [dx, dy] = arrow.map((direction) => direction * stride);
    if (event.shiftKey) this.#place(element, { ...box, width: box.width + dx, height: box.height + dy });
    else this.#place(element, { ...box, x: box.x + dx, y: box.y + dy });
  }

  /**
   * A handle may lie beyond the picture, so the pixel may too.
   * @param {PointerEvent} event
   */
  #pixelAt(event) {
    const bounds = this.#layer.getBoundingClientRect();
    const { width, height } = this.#picture;
    return {
      x: Math.round(((event.clientX - bounds.left) / bounds.width) * width),
      y: Math.round(((event.clientY - bounds.top) / bounds.height) * height),
    };
  }

  /**
   * A drag moves a region, resizes one by its corner, or on the bare picture draws a new one.
   * @param {PointerEvent} down
   */
  #drag(down) {
    const leastDrag = 6; // in the screen's pixels; less is a tap
    if (!(down.target instanceof HTMLElement) || down.target.matches("button") || down.button !== 0) return;
    const held = down.target.closest(".region");
    let element = held instanceof HTMLElement ? held : undefined;
    const box = element && this.#boxes.get(element);
    const moves = down.target === element;
    const start = this.#pixelAt(down);

    this.#layer.setPointerCapture(down.pointerId);
    this.#layer.onlostpointercapture = () => (this.#layer.onpointermove = null);
    this.#layer.onpointermove = (event) => {
      const isTap = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < leastDrag;
      if (event.pointerId !== down.pointerId || (!element && isTap)) return;
      const at = this.#pixelAt(event);
      const end = { x: clamp(at.x, 0, this.#picture.width), y: clamp(at.y, 0, this.#picture.height) };
      const spanned = {
        x: Math.min(start.x, end.x),
        y: Math.min(start.y, end.y),
        width: Math.abs(end.x - start.x),
        height: Math.abs(end.y - start.y),
      };
      element ??= this.#add(spanned);
      const [dx, dy] = [at.x - start.x, at.y - start.y];
      if (!box) this.#place(element, spanned);
      else if (moves) this.#place(element, { ...box, x: box.x + dx, y: box.y + dy });
      else this.#place(element, { ...box, width: box.width + dx, height: box.height + dy });
    };
  }
}
