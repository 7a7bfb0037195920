// What the three tasks for pictures share. Each has its own file, key, job and results, which stay
// as they are while another task is shown.

import { empty, find, isTyping, onClick, part, Refusal, turnTo } from "./common.js";
import { Runner } from "./jobs.js";
import { Key } from "./key.js";
import { Picker } from "./picker.js";

/**
 * @typedef {import("./jobs.js").Ask} Ask
 * @typedef {import("./picker.js").Choice} Choice
 *
 * @typedef {object} Others What a task asks of the others.
 * @property {(from: Task, choice: Choice) => Task | undefined} takeIfScrambled returns Restore, if that has taken it
 * @property {(from: Task, files: File[]) => boolean} takeIfNamedScrambled reports whether Restore has taken them
 * @property {(from: Task, file: File) => void} restore
 * @property {(from: Task, mode: string) => void} hideAs
 */

/** @param {unknown} error */
const remedyOf = (error) => (error instanceof Refusal ? error.remedy : undefined);

export class Task {
  key = new Key(() => this.discard());
  picker = new Picker((files, frame) => this.take(files, frame));

  /** Whether the user has chosen any of the task's settings. */
  isSetUp = false;

  /** @type {symbol | undefined} */
  #reading;
  #startsOnceRead = false;

  /**
   * @param {HTMLElement} element
   * @param {Others} others
   */
  constructor(element, others) {
    this.element = element;
    this.others = others;
    this.form = find(element, "form", HTMLFormElement);
    this.runner = new Runner(element, () => this.#endReading());
    element.prepend(this.picker.element);
    this.form.prepend(this.key.element);

    // A result goes with any setting that it was made from.
    part(element, ".settings").addEventListener("input", () => {
      this.isSetUp = true;
      this.discard();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    onClick(element, ".strong-seed", () => this.run("Making a seed", async (ask) => {
      this.key.useMadeSeed((await ask("seed", { fields: {} })).value.seed);
    }));
  }

  /** Does the task's job. */
  start() {}

  /** Shows the controls that the settings call for. */
  showSettings() {}

  /**
   * Whether the task can use a file whose picture could not be read.
   * @param {string | undefined} _remedy the one that the reader has offered
   */
  takesUnread(_remedy) {
    return false;
  }

  submit() {
    if (this.#reading) this.#startsOnceRead = true;
    else this.start();
  }

  /** Stops any job but the reading of a file, and takes the results away. */
  discard() {
    if (!this.#reading) this.runner.stop();
    this.runner.clearResults();
    this.showSettings();
  }

  /** @param {Choice} choice */
  use(choice) {
    this.#endReading();
    this.picker.show(choice);
    this.discard();
  }

  /**
   * @param {File[]} files
   * @param {string} frame
   */
  take(files, frame) {
    if (files.length > 1) this.use({ file: files[0], frame: "", files });
    else this.read(files[0], frame);
  }

  /**
   * The fields that each of the task's jobs is given.
   * @returns {Record<string, string>}
   */
  ownFields() {
    return {};
  }

  /**
   * Looks at a file. The earlier one stays until then, and for good if this is cancelled or goes to Restore.
   * @param {File} file
   * @param {string} frame
   */
  async read(file, frame) {
    /** @type {{found?: import("./picker.js").Inspection, error?: unknown} | undefined} */
    let outcome;
    this.runner.stop();
    const reading = (this.#reading = Symbol());
    await this.runner.run(`Reading ${file.name}`, async (ask) => {
      outcome = await ask("inspect", { file, fields: { ...this.ownFields(), frame } }).then(
        ({ value }) => ({ found: value }),
        (error) => ({ error }),
      );
    });
    if (!outcome || this.#reading !== reading) return; // It was cancelled, or another file has been chosen.

    const starts = this.#startsOnceRead;
    const choice = { file, frame, found: outcome.found };
    this.#endReading();
    const taker = this.others.takeIfScrambled(this, choice);
    if (!taker) this.use(choice);
    if (starts) {
      (taker ?? this).start();
    } else if (outcome.error && !this.takesUnread(remedyOf(outcome.error))) {
      this.runner.fail(outcome.error, (error) => this.#help(error, !isTyping()));
    }
  }

  #endReading() {
    this.#reading = undefined;
    this.#startsOnceRead = false;
  }

  /**
   * @param {string} doing
   * @param {(ask: Ask) => Promise<void>} work
   */
  run(doing, work) {
    this.runner.run(doing, work, (error) => this.#help(error, true));
  }

  /**
   * Offers the control that may help with an error.
   * @param {unknown} error
   * @param {boolean} movesFocus
   */
  #help(error, movesFocus) {
    const remedy = remedyOf(error) ?? "";
    if (remedy === "frame") part(this.element, ".frame").hidden = false;
    this.offerRemedy(remedy);
    const ofKey = this.key.tours ? { seed: ".use-seed", tours: ".use-seed" } : { seed: ".seed", tours: ".pick-tours" };
    const control = { ...ofKey, frame: ".frame input", file: ".pick", plain: "#pick-plain" }[remedy];
    if (movesFocus) part(this.element, control ?? ".status").focus({ preventScroll: true });
  }

  /** @param {string} remedy */
  offerRemedy(remedy) {
    const label = { seal: "Choose Really secret", exact: "Choose Exact" }[remedy];
    if (label) this.runner.offer(label, () => this.others.hideAs(this, remedy));
  }

  /** @param {Record<string, string>} fields */
  formWith(fields) {
    const { file, frame = "" } = this.picker.choice ?? {};
    return { file, tours: this.key.tours, fields: { ...this.key.fields(), ...this.ownFields(), frame, ...fields } };
  }

  /**
   * Shows results. On a phone they lie below the form.
   * @param {string} selector
   * @param {HTMLElement[]} cards
   */
  present(selector, ...cards) {
    const holder = part(this.element, selector);
    empty(holder);
    holder.append(...cards);
    turnTo(cards[0]);
  }
}
