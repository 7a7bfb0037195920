// The three tasks for pictures: hide one, restore one, or study the stages.

import { field, find, isTyping, onClick, part, withText } from "./common.js";
import { choices } from "./jobs.js";
import { Regions } from "./regions.js";
import { fileCard, stageCards } from "./results.js";
import { Task } from "./task.js";

/**
 * @typedef {import("./task.js").Others} Others
 * @typedef {import("./picker.js").Choice} Choice
 */

/** @param {string} name of a group of radio buttons */
const chosen = (name) => field(document, `[name=${name}]:checked`).value;

/**
 * @param {Task} task
 * @param {import("./common.js").Reply} reply
 */
const scrambledCard = (task, reply) =>
  fileCard(reply, { title: "Scrambled", restore: (file) => task.others.restore(task, file) });

export class Hide extends Task {
  #regions = new Regions(() => this.discard());
  #onlyParts = field(document, "#only-parts");

  /** @param {Others} others */
  constructor(others) {
    super(part(document, "#hide"), others);
    this.picker.element.append(part(document, "#parts"));
    part(this.element, ".canvas").append(part(document, "#regions"));
    this.#onlyParts.addEventListener("input", () => {
      this.isSetUp = true;
      this.discard();
    });
  }

  /** @param {string | undefined} remedy */
  takesUnread(remedy) {
    const isPicture = remedy === "exact" || remedy === "frame";
    return !this.#hasRegions() && (isPicture || chosen("mode") !== "exact");
  }

  #hasRegions() {
    return chosen("mode") !== "seal" && this.#onlyParts.checked;
  }

  showSettings() {
    part(document, "#parts").hidden = chosen("mode") === "seal";
    part(document, "#regions").hidden = part(document, "#region-tools").hidden = !this.#hasRegions();
  }

  /** @param {Choice} choice */
  use(choice) {
    // A file that is chosen again, since it has changed, keeps its regions.
    const [before, now] = [this.picker.choice, choice].map((c) => [c?.file.name, c?.found?.width, c?.found?.height].join());
    if (before !== now) this.#regions.reset(choice.found ?? { width: 1, height: 1 });
    super.use(choice);
  }

  start() {
    const mode = chosen("mode");
    this.run("Scrambling", async (ask) => {
      const reply = await ask("encrypt", this.formWith({
        scheme: mode === "chat" ? mode : "",
        seal: mode === "seal" ? "yes" : "",
        regions: this.#hasRegions() ? this.#regions.text() : "",
      }));
      this.present("#hidden", scrambledCard(this, reply));
    });
  }
}

export class Restore extends Task {
  /** @param {Others} others */
  constructor(others) {
    super(part(document, "#restore"), others);
    part(this.element, ".strong-seed").hidden = true;
  }

  /** What is wrong with a file is told better by the attempt to restore it. */
  takesAnyFile() {
    return true;
  }

  /** @param {Choice} choice */
  use(choice) {
    for (const input of part(this.element, ".settings").querySelectorAll("input")) input.value = "";
    super.use(choice);
    if (!choice.found?.scrambled || isTyping()) return;
    const needsTours = choice.found.tours && !this.key.tours;
    part(this.element, needsTours ? ".pick-tours" : this.key.tours ? "#decrypt" : ".seed").focus({ preventScroll: true });
  }

  /** @param {string} remedy */
  offerRemedy(remedy) {
    if (remedy === "details") find(this.element, ".settings", HTMLDetailsElement).open = true;
    if (remedy === "anyway") this.runner.offer("Try anyway", () => this.start(true));
  }

  start(anyway = false) {
    this.run("Restoring", async (ask) => {
      const reply = await ask("decrypt", this.formWith({
        size: field(this.element, "#size").value,
        scheme: field(this.element, "#lost-scheme").value,
        regions: field(this.element, "#lost-regions").value,
        anyway: anyway ? "yes" : "",
      }));
      this.present("#restored", fileCard(reply, { title: reply.value.doubtful ? "Not restored" : "Restored" }));
    });
  }
}

export class Study extends Task {
  isSetUp = true; // Coming here is a choice already.

  /** @param {Others} others */
  constructor(others) {
    super(part(document, "#study"), others);
    onClick(this.element, "#report", () => this.run("Measuring and attacking", async (ask) => {
      const reply = await ask("report", this.formWith({ scheme: this.#scheme() }));
      this.present("#reported", fileCard(reply, { title: "Report", isReport: true }));
    }));
  }

  showSettings() {
    const isCustom = chosen("stages") === "custom";
    part(this.element, "#custom").hidden = !isCustom;
    if (isCustom) this.#listStages().catch((error) => this.runner.fail(error));
  }

  async #listStages() {
    const { stages } = await choices();
    const items = stages.flatMap((stage) => [withText("dt", stage.name), withText("dd", stage.summary)]);
    part(this.element, "#stage-list").replaceChildren(...items);
  }

  #scheme() {
    // A tour brings its own stage: blocks of its size, or the whole picture if it is as large.
    if (chosen("stages") === "classic") return this.key.tours ? "" : "blocks";
    return chosen("stages") === "custom" ? field(this.element, "#scheme").value : "default";
  }

  start() {
    const isClassic = chosen("stages") === "classic";
    this.run("Working through the stages", async (ask) => {
      const form = this.formWith({ scheme: this.#scheme(), beside: isClassic ? "yes" : "" });
      const scrambled = await ask("encrypt", form);
      const stages = await ask("stages", form);
      this.present("#studied", stageCards(stages.value, isClassic), scrambledCard(this, scrambled));
    });
  }
}
