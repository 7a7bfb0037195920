// The knight and queens views. A board's settings, step and zoom stand in the address, as in
// #knight?width=8&seed=1&step=12&zoom=1, so that a reload and Back bring it back. A search has its
// address from its start, so that it is found again on return from another view.

import { empty, field, find, onClick, onFileChosen, part, Refusal, remember, turnTo } from "./common.js";
import { Runner } from "./jobs.js";
import { Player } from "./player.js";

/** @typedef {{step: number, zoom: number}} Place */

/** Returns a seed of 13 letters and digits. */
const pickSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class BoardView {
  #view;
  #form;
  #runner;
  #useTour;

  /** The settings that were last searched for, whether or not that has ended. */
  #wanted = "";
  /** @type {{settings: string, player: Player} | undefined} */
  #shown;

  /**
   * The settings of the tours that have become keys, by the names that stand for their seeds in the address.
   * @type {Map<string, string>}
   */
  #keys = new Map();

  /**
   * @param {HTMLElement} view
   * @param {(tours: File) => void} useTour
   */
  constructor(view, useTour) {
    this.#view = view;
    this.#form = find(view, "form", HTMLFormElement);
    this.#useTour = useTour;
    this.#runner = new Runner(view, () => {
      this.#wanted = this.#shown?.settings ?? "";
      this.#remember("replaceState");
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#runner.isRunning) return;
      const entries = [...new FormData(this.#form)].map(([name, value]) => [name, String(value)]);
      const settings = new URLSearchParams(entries.filter(([, value]) => value));

      // A seed that is picked here is kept apart, so that the form's field stays empty.
      if (!settings.has("seed")) settings.set("picked", pickSeed());
      this.#search(settings, undefined);
      this.#remember("pushState");
    });

    const own = find(view, ".own", HTMLFormElement);
    own.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#check(new File([find(own, "textarea", HTMLTextAreaElement).value], "mine.txt"));
    });
    onFileChosen(part(own, ".pick"), field(own, ".file"), (file) => this.#check(file));
  }

  /**
   * Shows a board of the user's own, which no address can bring back.
   * @param {File} file
   */
  #check(file) {
    const transpose = this.#view.querySelector(".transpose:checked") ? "yes" : "";
    this.#runner.stop();
    this.#clear();
    this.#wanted = "";
    this.#remember("pushState");
    this.#runner.run("Checking", async (ask) => {
      const film = (await ask(`check-${this.#form.dataset.job}`, { file, fields: { transpose } })).value;
      const player = this.#play(film, () => {}, () => {});
      player.goTo({ step: player.last, zoom: 0 });
      turnTo(player.card);
    });
  }

  /**
   * Puts a film in the place of the one before.
   * @param {import("./common.js").Film} film
   * @param {() => void} onMove
   * @param {() => void} onUse is told when its tour becomes a key
   */
  #play(film, onMove, onUse) {
    const player = new Player(film, onMove);
    this.#clear();
    part(this.#view, ".made").append(player.card);

    const use = part(player.card, ".use");
    use.hidden = !film.tour;
    if (film.fitsOnly) use.textContent += `, which fits only a picture of ${film.fitsOnly} pixels`;
    onClick(player.card, ".use", () => {
      onUse();
      this.#useTour(new File([film.tour ?? ""], "tour.txt"));
    });
    return player;
  }

  /**
   * Shows the board that an address names, which takes a search unless it is there or under way.
   * @param {URLSearchParams} state
   */
  visit(state) {
    const place = state.has("step") ? { step: Number(state.get("step")) || 0, zoom: Number(state.get("zoom")) || 0 } : undefined;
    state.delete("step");
    state.delete("zoom");
    const settings = new URLSearchParams(this.#keys.get(state.get("key") ?? "") ?? state);

    if (String(settings) !== this.#wanted) {
      this.#runner.stop();
      this.#fillForm(settings);
      this.#wanted = String(settings);
      // After a reload, the seed of a key is gone.
      if (this.#wanted === "" || settings.has("key")) this.#clear();
      else if (this.#wanted !== this.#shown?.settings) this.#search(settings, place);
    }
    if (place && this.#wanted === this.#shown?.settings) this.#shown.player.goTo(place);
    this.#remember("replaceState", place);
  }

  /** @param {URLSearchParams} settings */
  #fillForm(settings) {
    this.#form.reset();
    for (const control of this.#form.querySelectorAll("input, select")) {
      if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
      if (control.type === "checkbox") Object.assign(control, { checked: settings.has(control.name) });
      else control.value = settings.get(control.name) ?? control.value;
    }
  }

  #clear() {
    this.#shown = undefined;
    empty(part(this.#view, ".made"));
  }

  /**
   * The earlier board stays until the search has found another.
   * @param {URLSearchParams} settings
   * @param {Place | undefined} place
   */
  #search(settings, place) {
    this.#wanted = String(settings);
    const fields = { ...Object.fromEntries(settings), seed: settings.get("seed") ?? settings.get("picked") ?? "" };
    this.#runner.run("Searching", async (ask) => {
      this.#present((await ask(this.#form.dataset.job ?? "", { fields })).value, settings, place);
    }, (error) => {
      this.#clear();
      if (error instanceof Refusal && error.film) this.#present(error.film, settings, place);
    });
  }

  /**
   * @param {import("./common.js").Film} film
   * @param {URLSearchParams} settings
   * @param {Place | undefined} place
   */
  #present(film, settings, place) {
    if (!settings.has("seed")) settings.set("picked", film.seed); // An address that was typed may have none.
    const onMove = () => {
      if (!this.#runner.isRunning) this.#wanted = String(settings);
      this.#remember("replaceState");
    };
    const player = this.#play(film, onMove, () => {
      this.#keys.set(pickSeed(), String(settings));
      this.#remember("replaceState");
    });
    this.#wanted = String(settings);
    this.#shown = { settings: this.#wanted, player };

    // A tour is best seen whole, a search from its start, and a failure at its end.
    player.goTo(place ?? { step: film.log || film.failed ? player.last : 0, zoom: 0 });
    this.#remember("replaceState");
    turnTo(player.card);
  }

  /**
   * @param {"pushState" | "replaceState"} how
   * @param {Place} [place] that is to be shown once the search has ended
   */
  #remember(how, place) {
    const state = new URLSearchParams(this.#wanted);
    const [key] = [...this.#keys].find(([, settings]) => settings === this.#wanted) ?? [];
    if (key) {
      state.delete("seed");
      state.delete("picked");
      state.set("key", key);
    }
    const { step, zoom } = (this.#wanted === this.#shown?.settings ? this.#shown.player : place) ?? {};
    if (step !== undefined) state.set("step", String(step));
    if (zoom) state.set("zoom", String(zoom));
    remember(this.#view, state, how);
  }
}
