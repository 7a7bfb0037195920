// The scramble view, with its three tasks: hide a picture, restore one, or study the stages.

import { empty, field, find, isTyping, onClick, part, Refusal, withText } from "./common.js";
import { choices, Runner } from "./jobs.js";
import { Key } from "./key.js";
import { Picker } from "./picker.js";
import { Regions } from "./regions.js";
import { fileCard, stageCards } from "./results.js";

/** @typedef {import("./jobs.js").Ask} Ask */

/** @param {string} name of a group of radio buttons */
const chosen = (name) => field(`[name=${name}]:checked`).value;

/** @param {unknown} error */
const remedyOf = (error) => (error instanceof Refusal ? error.remedy : undefined);

/**
 * @param {string} name
 * @param {string} value
 */
function choose(name, value) {
  const button = field(`[name=${name}][value=${value}]`);
  if (!button.checked) button.click();
}

export class ScrambleView {
  #view;
  #runner;
  #key = new Key(() => this.#discard(".made"));
  #regions = new Regions(() => this.#discard("#hidden"));
  #picker;

  /** @param {HTMLElement} view */
  constructor(view) {
    this.#view = view;
    this.#runner = new Runner(view);
    this.#picker = new Picker(view, {
      changed: () => {
        this.#discard(".made");
        this.#regions.reset({ width: 1, height: 1 });
        field("#size").value = field("#lost-scheme").value = field("#lost-regions").value = "";
      },
      inspected: (found) => this.#recognise(found),
      refused: (error) => this.#doubt(error),
    });

    // A result goes with any setting that it was made from.
    const resultsBySetting = {
      "#hide-settings": "#hidden",
      "#only-parts": "#hidden",
      "#restore-settings": "#restored",
      "#study-settings": "#studied, #reported",
    };
    for (const [setting, results] of Object.entries(resultsBySetting)) {
      part(view, setting).addEventListener("input", () => this.#discard(results));
    }

    part(view, ".tasks").addEventListener("input", () => {
      this.#runner.stop();
      this.#showSettings();
    });

    find(view, "form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    onClick(view, "#report", () => this.#start("Measuring and attacking", (ask) => this.#report(ask)));
    onClick(view, "#strong-seed", () => this.#start("Making a seed", async (ask) => {
      this.#key.useMadeSeed((await ask("seed", { fields: {} })).value.seed);
    }));
    this.#showSettings();
  }

  /** @param {File} tours */
  studyWith(tours) {
    this.#key.useTours(tours);
    choose("task", "study");
    choose("stages", "classic");
  }

  /**
   * Stops any job, and takes results away.
   * @param {string} selector
   */
  #discard(selector) {
    this.#runner.stop();
    for (const holder of this.#view.querySelectorAll(selector)) {
      if (holder instanceof HTMLElement) empty(holder);
    }
    this.#showSettings();
  }

  /** @param {string} selector */
  #focus(selector) {
    part(this.#view, selector).focus({ preventScroll: true });
  }

  #takesRegions() {
    return chosen("task") === "hide" && chosen("mode") === "exact";
  }

  #showSettings() {
    for (const element of this.#view.querySelectorAll("[data-task]")) {
      element.toggleAttribute("hidden", element.getAttribute("data-task") !== chosen("task"));
    }
    const drawing = this.#takesRegions() && field("#only-parts").checked;
    part(this.#view, "#parts").hidden = !this.#takesRegions();
    part(this.#view, "#regions").hidden = part(this.#view, "#region-tools").hidden = !drawing;
    part(this.#view, "#strong-seed").hidden = chosen("task") === "restore";
    part(this.#view, "#custom").hidden = chosen("stages") !== "custom";
    if (chosen("stages") === "custom") this.#listStages().catch((error) => this.#runner.fail(error));
  }

  async #listStages() {
    const { stages } = await choices();
    const items = stages.flatMap((stage) => [withText("dt", stage.name), withText("dd", stage.summary)]);
    part(this.#view, "#stage-list").replaceChildren(...items);
  }

  /** @param {import("./picker.js").Inspection} found */
  #recognise(found) {
    this.#regions.reset(found);
    if (!found.scrambled) return;
    // No event tells of this change, which would stop a job that is waiting for it.
    field("[name=task][value=restore]").checked = true;
    this.#showSettings();

    if (isTyping()) return;
    if (found.tours && !this.#key.tours) this.#focus("#pick-tours");
    else if (this.#key.tours) this.#focus("#decrypt");
    else this.#key.focus();
  }

  /**
   * Says at once that a file is no picture, unless it is to be sealed, which any file can be.
   * @param {unknown} error
   */
  #doubt(error) {
    const task = chosen("task");
    const isFineForSealing = task === "hide" && chosen("mode") === "seal";
    if (task === "restore" || isFineForSealing) return;
    this.#runner.fail(error, () => {
      this.#offerRemedy(remedyOf(error));
      if (!isTyping()) this.#focusRemedy(remedyOf(error));
    });
  }

  /** @param {string | undefined} remedy */
  #focusRemedy(remedy) {
    if (remedy === "seed") this.#key.focus();
    if (remedy === "frame") this.#focus("#frame");
    if (remedy === "tours") this.#focus(this.#key.tours ? "#use-seed" : "#pick-tours");
  }

  /** @param {string | undefined} remedy */
  #offerRemedy(remedy) {
    if (remedy === "details") find(this.#view, "#restore-settings", HTMLDetailsElement).open = true;
    const label = { seal: "Choose Seal", exact: "Choose Exact", anyway: "Try anyway" }[remedy ?? ""];
    if (!remedy || !label) return;

    const button = part(this.#view, ".remedy");
    button.textContent = label;
    button.hidden = false;
    button.onclick = () => {
      if (remedy === "anyway") return this.#start("Restoring", (ask) => this.#restore(ask, true));
      choose("task", "hide");
      choose("mode", remedy);
      this.#key.focus();
    };
  }

  /**
   * @param {string} doing
   * @param {(ask: Ask) => Promise<void>} task
   */
  #start(doing, task) {
    this.#runner.run(doing, task, (error) => {
      this.#offerRemedy(remedyOf(error));
      this.#focusRemedy(remedyOf(error));
    });
  }

  #submit() {
    const doing = { hide: "Scrambling", restore: "Restoring" }[chosen("task")] ?? "Working through the stages";
    this.#start(doing, async (ask) => {
      // Looking at the file may yet show that the task is to restore it.
      await this.#picker.inspected;
      if (chosen("task") === "restore") await this.#restore(ask, false);
      else if (chosen("task") === "hide") await this.#hide(ask);
      else await this.#study(ask);
    });
  }

  /** @param {Record<string, string>} fields */
  #form(fields) {
    const all = { ...this.#key.fields(), ...this.#picker.fields(), ...fields };
    return { file: this.#picker.file, tours: this.#key.tours, fields: all };
  }

  /**
   * Shows a result, and brings it into sight, which on a phone lies below the form.
   * @param {string} selector
   * @param {HTMLElement} card
   */
  #present(selector, card) {
    const holder = part(this.#view, selector);
    empty(holder);
    holder.append(card);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }

  /** @param {import("./common.js").Reply} reply */
  #scrambledCard(reply) {
    return fileCard(reply, { title: "Scrambled", restore: (file) => {
      this.#picker.choose(file);
      choose("task", "restore");
      this.#submit();
    } });
  }

  /** @param {Ask} ask */
  async #hide(ask) {
    const mode = chosen("mode");
    const reply = await ask("encrypt", this.#form({
      scheme: mode === "mosaic" ? mode : "",
      seal: mode === "seal" ? "yes" : "",
      regions: this.#takesRegions() && field("#only-parts").checked ? this.#regions.text() : "",
    }));
    this.#present("#hidden", this.#scrambledCard(reply));
  }

  /**
   * @param {Ask} ask
   * @param {boolean} anyway
   */
  async #restore(ask, anyway) {
    const reply = await ask("decrypt", this.#form({
      size: field("#size").value,
      scheme: field("#lost-scheme").value,
      regions: field("#lost-regions").value,
      anyway: anyway ? "yes" : "",
    }));
    this.#present("#restored", fileCard(reply, { title: reply.value.doubtful ? "Not restored" : "Restored" }));
  }

  #scheme() {
    // A tour brings its own stage: blocks of its size, or the whole picture if it is as large.
    if (chosen("stages") === "classic") return this.#key.tours ? "" : "blocks";
    return chosen("stages") === "custom" ? field("#scheme").value : "default";
  }

  /** @param {Ask} ask */
  async #study(ask) {
    const isClassic = chosen("stages") === "classic";
    const form = this.#form({ scheme: this.#scheme(), beside: isClassic ? "yes" : "" });
    const scrambled = await ask("encrypt", form);
    const stages = await ask("stages", form);
    this.#present("#studied", this.#scrambledCard(scrambled));
    const cards = stageCards(stages.value, isClassic);
    part(this.#view, "#studied").prepend(cards);
    cards.scrollIntoView({ block: "start" });
  }

  /** @param {Ask} ask */
  async #report(ask) {
    const reply = await ask("report", this.#form({ scheme: this.#scheme() }));
    this.#present("#reported", fileCard(reply, { title: "Report", isReport: true }));
  }
}
