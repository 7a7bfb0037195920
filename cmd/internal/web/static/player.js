// The player of a tour or a search. Every step is drawn in one SVG, and the player shows the
// shapes that belong to the current one.

import { find, fromTemplate, offer, onClick, parseSVG, part } from "./common.js";

export class Player {
  card = fromTemplate("#player");
  #slider = find(this.card, "input", HTMLInputElement);
  #timer = 0;
  #film;
  #drawing;
  #shapes;
  #onRest;

  /**
   * @param {import("./common.js").Film} film
   * @param {(step: number) => void} onRest is told of each step at which the user stops
   */
  constructor(film, onRest) {
    const { card } = this;
    this.#film = film;
    this.#onRest = onRest;
    this.#drawing = parseSVG(film.svg);
    this.#shapes = [...this.#drawing.querySelectorAll("[data-from]")].map((shape) => ({
      shape,
      from: Number(shape.getAttribute("data-from")),
      to: Number(shape.getAttribute("data-to")),
    }));
    card.classList.toggle("failed", film.failed);
    card.style.setProperty("--natural", `${this.#drawing.getAttribute("width")}px`);
    part(card, ".film").append(this.#drawing);
    part(card, ".summary").textContent = film.summary;
    this.#slider.max = String(this.last);

    const log = find(card, ".log", HTMLAnchorElement);
    log.hidden = !film.log;
    if (film.log) offer(log, new Blob([film.log], { type: "text/plain" }));

    onClick(card, ".play", () => this.#playOrPause());
    onClick(card, ".back", () => this.#restAt(this.step - 1));
    onClick(card, ".next", () => this.#restAt(this.step + 1));
    onClick(card, ".enlarge", () => this.#toggleSize());
    onClick(card, ".save", () => offer(find(card, ".save", HTMLAnchorElement), this.#still()));
    this.#slider.addEventListener("input", () => this.#restAt(this.step));
  }

  get step() {
    return this.#slider.valueAsNumber;
  }

  get last() {
    return this.#film.counters.length - 1;
  }

  /** @param {number} wanted */
  show(wanted) {
    this.#slider.valueAsNumber = wanted; // The slider keeps it within its range.
    const { step } = this;
    for (const { shape, from, to } of this.#shapes) shape.toggleAttribute("hidden", step < from || step > to);
    const counter = this.#film.counters[step];
    part(this.card, "output").textContent = counter;
    this.#slider.setAttribute("aria-valuetext", counter);
  }

  /** @param {number} step */
  #restAt(step) {
    clearInterval(this.#timer);
    this.#timer = 0;
    part(this.card, ".play").textContent = "Play";
    part(this.card, "output").setAttribute("aria-live", "polite");
    this.show(step);
    if (this.card.isConnected) this.#onRest(this.step);
  }

  #playOrPause() {
    const wholeFilm = 15000, slowest = 700, fastest = 30; // in milliseconds
    if (this.#timer) return this.#restAt(this.step);
    if (this.step === this.last) this.show(0);
    part(this.card, ".play").textContent = "Pause";
    part(this.card, "output").setAttribute("aria-live", "off"); // No reader could keep up.
    this.#timer = setInterval(() => {
      if (this.step + 1 >= this.last || !this.card.isConnected) this.#restAt(this.step + 1);
      else this.show(this.step + 1);
    }, Math.min(slowest, Math.max(fastest, wholeFilm / this.last)));
  }

  #toggleSize() {
    const enlarged = this.card.classList.toggle("enlarged");
    part(this.card, ".enlarge").textContent = enlarged ? "Fit" : "Enlarge";
    part(this.card, ".film").tabIndex = enlarged ? 0 : -1; // The keys then scroll it.
  }

  /** Returns the current step as an SVG file. */
  #still() {
    const copy = /** @type {Element} */ (this.#drawing.cloneNode(true));
    for (const shape of copy.querySelectorAll("[hidden]")) shape.remove();
    return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  }
}
