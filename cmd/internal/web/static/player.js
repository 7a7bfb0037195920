// The player of a tour or a search. Every step is drawn in one SVG, and the player shows the
// shapes that belong to the current one.

import { find, fromTemplate, offer, onClick, parseSVG, part } from "./common.js";

/** The first zoom shows a drawing a little larger than it was made, and each further one doubles that. */
const scaleAt = (/** @type {number} */ zoom) => 1.25 * 2 ** (zoom - 1);

/** Single moves can be told apart on squares of this many pixels. */
const clearSquare = 24;

export class Player {
  card = fromTemplate("#player");
  #slider = find(this.card, "input", HTMLInputElement);
  zoom = 0;
  #timer = 0;
  #film;
  #drawing;
  #shapes;
  #knight = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  #onMove;

  /**
   * @param {import("./common.js").Film} film
   * @param {() => void} onMove is told when the step or the zoom has changed, and during Play now and then
   */
  constructor(film, onMove) {
    const { card } = this;
    this.#film = film;
    this.#onMove = onMove;
    this.#drawing = parseSVG(film.svg);
    this.#shapes = [...this.#drawing.querySelectorAll("[data-from]")].map((shape) => ({
      shape,
      from: Number(shape.getAttribute("data-from")),
      to: Number(shape.getAttribute("data-to")),
    }));
    this.#knight.classList.add("knight");
    this.#knight.setAttribute("r", String((film.square ?? 0) / 3));
    this.#drawing.append(this.#knight);
    this.#drawSquares();
    part(card, ".film").addEventListener("scroll", () => this.#tellWhere());
    card.classList.toggle("failed", film.failed);
    card.style.setProperty("--natural", `${this.#drawing.getAttribute("width")}px`);
    part(card, ".film").append(this.#drawing);
    part(card, ".summary").textContent = film.summary;
    Object.assign(part(card, ".particulars"), { textContent: film.detail ?? "", hidden: !film.detail });
    this.#slider.max = String(this.last);

    const log = find(card, ".log", HTMLAnchorElement);
    log.hidden = !film.log;
    if (film.log) offer(log, new Blob([film.log], { type: "text/plain" }));

    onClick(card, ".play", () => this.#playOrPause());
    onClick(card, ".back", () => this.#restAt(this.step - 1));
    onClick(card, ".next", () => this.#restAt(this.step + 1));
    onClick(card, ".enlarge", () => this.#zoomTo(this.zoom + 1));
    onClick(card, ".fit", () => this.#zoomTo(0));
    onClick(card, ".save", () => offer(find(card, ".save", HTMLAnchorElement), this.#still()));
    this.#slider.addEventListener("input", () => this.#restAt(this.step));
  }

  get step() {
    return this.#slider.valueAsNumber;
  }

  get last() {
    return this.#film.counters.length - 1;
  }

  get #mostZoom() {
    let zoom = 1;
    while (scaleAt(zoom) * (this.#film.square ?? clearSquare) < clearSquare) zoom++;
    return zoom;
  }

  /** @param {{step: number, zoom: number}} place */
  goTo({ step, zoom }) {
    const { card } = this;
    this.zoom = Math.max(0, Math.min(Math.round(zoom), this.#mostZoom));
    card.classList.toggle("enlarged", this.zoom > 0);
    card.classList.toggle("close", this.zoom > 0 && this.#mostZoom > 1);
    card.style.setProperty("--scale", String(scaleAt(this.zoom)));
    part(card, ".fit").hidden = this.zoom === 0;
    part(card, ".enlarge").hidden = this.zoom === this.#mostZoom;
    part(card, ".film").tabIndex = this.zoom > 0 ? 0 : -1; // The keys then scroll it.
    this.#show(step);
    this.#tellWhere();
  }

  /** A large board is drawn without its squares, which are needed once it is enlarged. */
  #drawSquares() {
    const { board } = this.#film;
    if (!board) return;
    const { corner, cell, columns, rows } = board;
    const [width, height] = [columns.length * cell.X, rows * cell.Y];
    const upright = columns.map((_, x) => `M${corner.X + x * cell.X} ${corner.Y}v${height}`);
    const level = Array.from({ length: rows }, (_, y) => `M${corner.X} ${corner.Y + y * cell.Y}h${width}`);
    const lines = document.createElementNS("http://www.w3.org/2000/svg", "path");
    lines.classList.add("squares");
    lines.setAttribute("d", [...upright, ...level].join(""));
    this.#drawing.querySelector("[data-from]")?.before(lines);
  }

  /** The names of the columns and rows are scrolled out of sight with the board's edge. */
  #tellWhere() {
    const { board } = this.#film;
    const where = part(this.card, ".where");
    where.hidden = !board || this.zoom === 0;
    if (!board) return;
    const film = part(this.card, ".film");

    /** @param {number} across @param {number} down */
    const squareAt = (across, down) => {
      const x = Math.floor((across / scaleAt(this.zoom) - board.corner.X) / board.cell.X);
      const y = Math.floor((down / scaleAt(this.zoom) - board.corner.Y) / board.cell.Y);
      const column = board.columns[Math.max(0, Math.min(x, board.columns.length - 1))];
      return column + Math.max(1, Math.min(y + 1, board.rows));
    };
    const first = squareAt(film.scrollLeft, film.scrollTop);
    const last = squareAt(film.scrollLeft + film.clientWidth, film.scrollTop + film.clientHeight);
    where.textContent = `In view: ${first} to ${last}`;
  }

  /** @param {number} wanted */
  #show(wanted) {
    this.#slider.valueAsNumber = wanted; // The slider keeps it within its range.
    const { step } = this;
    for (const { shape, from, to } of this.#shapes) shape.toggleAttribute("hidden", step < from || step > to);
    const counter = this.#film.counters[step];
    part(this.card, "output").textContent = counter;
    this.#slider.setAttribute("aria-valuetext", counter);
    this.#follow();
  }

  /** Scrolls an enlarged board when the knight comes near the edge of what is shown. */
  #follow() {
    const place = this.#film.places?.[this.step];
    if (!place) return;
    this.#knight.setAttribute("cx", String(place.X));
    this.#knight.setAttribute("cy", String(place.Y));

    const film = part(this.card, ".film");
    const [x, y] = [place.X, place.Y].map((length) => length * scaleAt(this.zoom));
    const offCentre = Math.max(
      Math.abs((x - film.scrollLeft) / film.clientWidth - 0.5),
      Math.abs((y - film.scrollTop) / film.clientHeight - 0.5),
    );
    if (this.zoom > 0 && offCentre > 0.35) film.scrollTo(x - film.clientWidth / 2, y - film.clientHeight / 2);
  }

  /** @param {number} step */
  #restAt(step) {
    clearInterval(this.#timer);
    this.#timer = 0;
    part(this.card, ".play").textContent = "Play";
    part(this.card, "output").setAttribute("aria-live", "polite");
    this.#show(step);
    if (this.card.isConnected) this.#onMove();
  }

  #playOrPause() {
    const wholeFilm = 15000, slowest = 700, fastest = 30, betweenAddresses = 350; // in milliseconds
    if (this.#timer) return this.#restAt(this.step);
    if (this.step === this.last) this.#show(0);
    part(this.card, ".play").textContent = "Pause";
    part(this.card, "output").setAttribute("aria-live", "off"); // No reader could keep up.
    let told = performance.now();
    this.#timer = setInterval(() => {
      if (this.step + 1 >= this.last || !this.card.isConnected) return this.#restAt(this.step + 1);
      this.#show(this.step + 1);
      if (performance.now() - told < betweenAddresses) return;
      told = performance.now();
      this.#onMove();
    }, Math.min(slowest, Math.max(fastest, wholeFilm / this.last)));
  }

  /** @param {number} zoom */
  #zoomTo(zoom) {
    this.goTo({ step: this.step, zoom });
    this.#onMove();

    // The button that was pressed may have gone.
    part(this.card, this.zoom === this.#mostZoom ? ".fit" : ".enlarge").focus({ preventScroll: true });
    part(this.card, ".film").scrollIntoView({ block: "start" });
  }

  /** Returns the current step as an SVG file. */
  #still() {
    const copy = /** @type {Element} */ (this.#drawing.cloneNode(true));
    for (const shape of copy.querySelectorAll("[hidden], .knight, .squares")) shape.remove();
    return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  }
}
