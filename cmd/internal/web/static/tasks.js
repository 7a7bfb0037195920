// The three tasks for pictures: hide one, restore one, or study the stages.

import { field, find, isTyping, onClick, onFileChosen, part, Refusal, withText } from "./common.js";
import { choices } from "./jobs.js";
import { Regions } from "./regions.js";
import { analysisCards, fileCard, stageCards } from "./results.js";
import { doEach, isZip, unzip } from "./several.js";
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
  fileCard(reply, { title: "Scrambled", tours: task.key.tours, restore: (file) => task.others.restore(task, file) });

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

  /**
   * @param {File[]} files
   * @param {string} frame
   */
  take(files, frame) {
    // One picture is told by what it holds.
    const isOnePicture = files.length === 1 && !isZip(files[0]);
    if (isOnePicture || !this.others.takeIfNamedScrambled(this, files)) super.take(files, frame);
  }

  /** @param {string | undefined} remedy */
  takesUnread(remedy) {
    const isPicture = remedy === "exact" || remedy === "frame";
    return !this.#hasRegions() && (isPicture || chosen("mode") !== "exact");
  }

  #hasRegions() {
    return chosen("mode") !== "seal" && this.#onlyParts.checked && !this.picker.choice?.files;
  }

  showSettings() {
    part(document, "#parts").hidden = chosen("mode") === "seal";
    part(document, "#regions").hidden = part(document, "#region-tools").hidden = !this.#hasRegions();
  }

  /** @param {Choice} choice */
  use(choice) {
    this.#regions.reset(choice.found ?? { width: 1, height: 1 });
    super.use(choice);
  }

  start() {
    const mode = chosen("mode");
    this.run("Scrambling", async (ask) => {
      const form = this.formWith({
        scheme: mode === "chat" ? mode : "",
        seal: mode === "seal" ? "yes" : "",
        regions: this.#hasRegions() ? this.#regions.text() : "",
      });
      if (this.picker.choice?.files) return this.present("#hidden", await doEach(this, ask, "encrypt", form));
      this.present("#hidden", scrambledCard(this, await ask("encrypt", form)));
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
  takesUnread() {
    return true;
  }

  /**
   * @param {File[]} files
   * @param {string} frame
   */
  take(files, frame) {
    if (files.length > 1 || !isZip(files[0])) return super.take(files, frame);
    this.runner.stop();
    this.run(`Opening ${files[0].name}`, async (ask) => super.take(await unzip(ask, files[0]), ""));
  }

  /** @param {Choice} choice */
  use(choice) {
    for (const input of part(this.element, ".settings").querySelectorAll("input")) input.value = "";
    super.use(choice);
    if (!choice.found?.scrambled || isTyping()) return;
    const needsTours = choice.found.tours && !this.key.tours;
    const next = needsTours ? ".pick-tours" : this.key.tours ? "#decrypt" : ".seed";
    part(this.element, next).focus({ preventScroll: true });
  }

  /** @param {string} remedy */
  offerRemedy(remedy) {
    if (remedy === "details") find(this.element, ".settings", HTMLDetailsElement).open = true;
    if (remedy === "anyway" && !this.picker.choice?.files) this.runner.offer("Try anyway", () => this.start(true));
  }

  start(anyway = false) {
    this.run("Restoring", async (ask) => {
      const form = this.formWith({
        size: field(this.element, "#size").value,
        scheme: field(this.element, "#lost-scheme").value,
        regions: field(this.element, "#lost-regions").value,
        anyway: anyway ? "yes" : "",
      });
      if (this.picker.choice?.files) return this.present("#restored", await doEach(this, ask, "decrypt", form));
      const reply = await ask("decrypt", form);
      this.present("#restored", fileCard(reply, { title: reply.value.doubtful ? "Not restored" : "Restored" }));
    });
  }
}

export class Study extends Task {
  isSetUp = true; // Coming here is a choice already.

  /** @type {File | undefined} */
  #plain;

  /** @param {Others} others */
  constructor(others) {
    super(part(document, "#study"), others);
    field(this.element, ".file").multiple = false;
    part(this.element, ".pick").textContent = "Choose a file";
    part(this.element, ".chosen").textContent = "Drop or paste a picture here";
    onFileChosen(part(this.element, "#pick-plain"), field(this.element, "#plain"), (file) => this.#usePlain(file));
    onClick(this.element, "#drop-plain", () => this.#usePlain(undefined));
    onClick(this.element, "#report", () => this.run("Measuring and attacking", async (ask) => {
      if (this.#isOwn() && !this.#plain) {
        throw new Refusal({ error: "a report needs the plain picture too; choose it", remedy: "plain" });
      }
      const reply = await ask("report", this.#form());
      this.present("#reported", fileCard(reply, { title: "Report", isReport: true }));
    }));
  }

  ownFields() {
    return { study: "yes" };
  }

  /**
   * @param {File[]} files
   * @param {string} frame
   */
  take(files, frame) {
    if (files.length === 1) super.take(files, frame);
    else this.runner.fail(new Error("here one picture is studied at a time; choose one"));
  }

  /** @param {File | undefined} file */
  #usePlain(file) {
    this.#plain = file;
    part(this.element, "#plain-name").textContent = file?.name ?? "none";
    part(this.element, "#drop-plain").hidden = !file;
    this.discard();
  }

  /** Whether the picture is a cipher image of the user's own. */
  #isOwn() {
    return chosen("stages") === "own";
  }

  /** @param {Choice} choice */
  use(choice) {
    super.use(choice);

    // Figures of our own scrambling of a cipher image would be taken for those of the image.
    if (choice.found?.scrambled && !this.#isOwn()) field(this.element, "[value=own]").click();
  }

  /** @returns {import("./common.js").Form} */
  #form() {
    if (!this.#isOwn()) {
      return this.formWith({ scheme: this.#scheme(), beside: chosen("stages") === "classic" ? "yes" : "" });
    }
    const { file, frame = "" } = this.picker.choice ?? {};
    return { file, plain: this.#plain, fields: { frame, "plain-name": this.#plain?.name ?? "" } };
  }

  showSettings() {
    const isCustom = chosen("stages") === "custom";
    part(this.element, "#custom").hidden = !isCustom;
    part(this.element, "#own").hidden = !this.#isOwn();
    this.key.element.hidden = this.#isOwn();
    part(this.element, "#show-stages").textContent = this.#isOwn() ? "Measure it" : "Show the stages";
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
    const form = this.#form();
    if (this.#isOwn()) {
      return this.run("Measuring", async (ask) => {
        this.present("#studied", analysisCards((await ask("analyze", form)).value));
      });
    }
    this.run("Working through the stages", async (ask) => {
      const scrambled = await ask("encrypt", form);
      const stages = await ask("stages", form);
      this.present("#studied", stageCards(stages.value, isClassic), scrambledCard(this, scrambled));
    });
  }
}
