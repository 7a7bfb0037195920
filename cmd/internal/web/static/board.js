// The knight and queens views. A board's settings and step stand in the address, as in
// #knight?width=8&seed=1&step=12, so that a reload and Back bring it back.

import { empty, find, onClick, part, Refusal } from "./common.js";
import { Runner } from "./jobs.js";
import { Player } from "./player.js";

export class BoardView {
  #view;
  #name;
  #form;
  #runner;
  #useTour;

  /** @type {{settings: string, player: Player} | undefined} */
  #shown;

  /**
   * @param {HTMLElement} view
   * @param {(tours: File) => void} useTour
   */
  constructor(view, useTour) {
    this.#view = view;
    this.#name = view.dataset.view;
    this.#form = find(view, "form", HTMLFormElement);
    this.#runner = new Runner(view);
    this.#useTour = useTour;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const entries = [...new FormData(this.#form)].map(([name, value]) => [name, String(value)]);
      this.#search(new URLSearchParams(entries.filter(([, value]) => value)), undefined);
    });
  }

  /**
   * Shows the board that an address names, which takes a search unless it is there already.
   * @param {URLSearchParams} settings
   */
  visit(settings) {
    const step = Number(settings.get("step")) || 0;
    settings.delete("step");
    if (String(settings) === this.#shown?.settings) return this.#showStep(step);

    this.#runner.stop();
    if (String(settings) === "") {
      this.#shown = undefined;
      empty(part(this.#view, ".made"));
      return this.#remember("", "replaceState");
    }
    for (const control of this.#form.querySelectorAll("input, select")) {
      if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
      if (control.type === "checkbox") Object.assign(control, { checked: settings.has(control.name) });
      else control.value = settings.get(control.name) ?? "";
    }
    this.#search(settings, step);
  }

  /**
   * The earlier board stays until the search has found another.
   * @param {URLSearchParams} settings
   * @param {number | undefined} step is given if the settings come from the address
   */
  #search(settings, step) {
    // A seed that the job picked is kept apart, so that the form's field stays empty.
    const fields = { ...Object.fromEntries(settings), seed: settings.get("seed") ?? settings.get("picked") ?? "" };
    this.#runner.run("Searching", async (ask) => {
      this.#present((await ask(this.#form.dataset.job ?? "", { fields })).value, settings, step);
    }, (error) => {
      if (error instanceof Refusal && error.film) this.#present(error.film, settings, step);
    });
  }

  /**
   * @param {import("./common.js").Film} film
   * @param {URLSearchParams} settings
   * @param {number | undefined} step
   */
  #present(film, settings, step) {
    if (!settings.has("seed")) settings.set("picked", film.seed);
    const player = new Player(film, (at) => this.#showStep(at));
    this.#shown = { settings: String(settings), player };

    part(player.card, ".use").hidden = !film.log || film.failed;
    onClick(player.card, ".use", () => this.#useTour(new File([film.log ?? ""], "KnightsTour.txt")));
    const holder = part(this.#view, ".made");
    empty(holder);
    holder.append(player.card);
    part(this.#view, ".spoken").textContent = film.summary;

    // A tour is best seen whole, a search from its start, and a failure at its end.
    const first = film.log || film.failed ? player.last : 0;
    this.#showStep(step ?? first, step === undefined ? "pushState" : "replaceState");
    player.card.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} step
   * @param {"pushState" | "replaceState"} how
   */
  #showStep(step, how = "replaceState") {
    if (!this.#shown) return;
    this.#shown.player.show(step);
    this.#remember(`?${this.#shown.settings}&step=${this.#shown.player.step}`, how);
  }

  /**
   * @param {string} query
   * @param {"pushState" | "replaceState"} how
   */
  #remember(query, how) {
    const address = `#${this.#name}${query}`;
    part(document, `nav [data-to=${this.#name}]`).setAttribute("href", address);
    if (this.#view.hidden) return;
    try {
      history[how](null, "", address);
    } catch {
      // Safari refuses an address that changes very often, as it does while the slider is dragged.
    }
  }
}
