// The view for pictures. It switches between the tasks, and passes files from one to another. The
// task and its settings stand in the address, as in #scramble?task=study&stages=default.

import { field, isTyping, part, remember, turnTo } from "./common.js";
import { Hide, Restore, Study } from "./tasks.js";

/**
 * @typedef {import("./task.js").Task} Task
 * @typedef {import("./picker.js").Choice} Choice
 */

/** @param {File} file */
const identityOf = (file) => [file.name, file.size, file.lastModified].join();

export class ScrambleView {
  #view;
  #tasks;
  /** @type {Task} */
  #current;
  /** The file that last went to Restore by itself. Whoever chooses it again means to hide it. */
  #passedOn = "";

  /** @param {HTMLElement} view */
  constructor(view) {
    /** @type {import("./task.js").Others} */
    const others = {
      takeIfScrambled: (from, choice) => this.#takeIfScrambled(from, choice),
      takeIfNamedScrambled: (from, files) => this.#takeIfNamedScrambled(from, files),
      restore: (from, file) => this.#restore(from, file),
      hideAs: (from, mode) => this.#hideAs(from, mode),
    };
    this.#view = view;
    this.#tasks = { hide: new Hide(others), restore: new Restore(others), study: new Study(others) };
    this.#current = this.#tasks.hide;
    part(view, ".tasks").addEventListener("input", () => {
      const from = this.#current;
      this.#show(this.#named(field(view, "[name=task]:checked").value), "pushState");
      this.#inherit(from);
    });
    for (const task of Object.values(this.#tasks)) {
      part(task.element, ".settings").addEventListener("input", () => this.#remember("replaceState"));
    }
  }

  /** @param {string | null} name */
  #named(name) {
    return Object.values(this.#tasks).find((task) => task.element.id === name) ?? this.#tasks.hide;
  }

  /** @param {URLSearchParams} state */
  visit(state) {
    const task = this.#named(state.get("task"));
    this.#set(task, state);
    this.#show(task, "replaceState");
  }

  /**
   * Gives a task's named controls the values that a state has, and else their first ones.
   * @param {Task} task
   * @param {URLSearchParams} state
   */
  #set(task, state) {
    const before = String(this.#settingsOf(task));
    for (const input of task.form.querySelectorAll("input")) {
      const wanted = state.get(input.name);
      if (input.type === "radio" && (wanted === input.value || input.defaultChecked)) input.checked = true;
      else if (input.type === "text" && input.name) input.value = wanted ?? input.defaultValue;
    }
    if (String(this.#settingsOf(task)) === before) return;
    task.isSetUp = true;
    task.discard();
  }

  /**
   * The key has no name, and so is not among these.
   * @param {Task} task
   */
  #settingsOf(task) {
    const isSet = (/** @type {HTMLInputElement} */ input) =>
      input.type === "radio" ? input.checked && !input.defaultChecked : input.value !== input.defaultValue;
    const inputs = [...task.form.querySelectorAll("input")].filter((input) => input.name && isSet(input));
    return new URLSearchParams(inputs.map((input) => [input.name, input.value]));
  }

  /** @param {"pushState" | "replaceState"} how */
  #remember(how) {
    const state = new URLSearchParams([["task", this.#current.element.id], ...this.#settingsOf(this.#current)]);
    remember(this.#view, state, how);
  }

  /**
   * @param {Task} task
   * @param {"pushState" | "replaceState"} how
   */
  #show(task, how) {
    this.#current = task;
    for (const each of Object.values(this.#tasks)) each.element.hidden = each !== task;
    field(this.#view, `[name=task][value=${task.element.id}]`).checked = true;
    this.#remember(how);
  }

  /**
   * A task that has no file or no key yet begins with that of the one before.
   * @param {Task} from
   */
  #inherit(from) {
    const task = this.#current;
    const { choice } = from.picker;
    if (task.key.isEmpty && !from.key.isEmpty) task.key.copy(from.key);
    if (!task.picker.choice && choice && !choice.found?.mode && !choice.files) task.use(choice);
  }

  /**
   * A header leaves no doubt. Looks alone do, so they overrule nothing that the user has chosen.
   * @param {Task} from
   * @param {Choice} choice
   */
  #takeIfScrambled(from, choice) {
    const { hide, restore } = this.#tasks;
    const { file, found } = choice;
    const identity = identityOf(file);
    const isScrambled = found?.mode || (found?.scrambled && !from.isSetUp);
    if (from !== hide || from !== this.#current || !isScrambled || identity === this.#passedOn) return undefined;

    this.#passedOn = identity;
    const wasTyping = isTyping();
    if (!from.key.isEmpty) restore.key.copy(from.key);
    this.#show(restore, "pushState");
    restore.use(choice);
    if (wasTyping) restore.key.focus();
    return restore;
  }

  /**
   * @param {Task} from
   * @param {File[]} files
   */
  #takeIfNamedScrambled(from, files) {
    const { restore } = this.#tasks;
    const identity = files.map(identityOf).join();
    if (!files.every((file) => file.name.includes(".scrambled")) || identity === this.#passedOn) return false;

    this.#passedOn = identity;
    if (!from.key.isEmpty) restore.key.copy(from.key);
    this.#show(restore, "pushState");
    restore.take(files, "");
    return true;
  }

  /**
   * @param {Task} from
   * @param {File} file
   */
  #restore(from, file) {
    const { restore } = this.#tasks;
    restore.key.copy(from.key);
    this.#show(restore, "pushState");
    restore.read(file, "");
    restore.submit();
  }

  /**
   * @param {Task} from
   * @param {string} mode
   */
  #hideAs(from, mode) {
    const { hide } = this.#tasks;
    this.#set(hide, new URLSearchParams({ mode }));
    if (from !== hide && from.picker.choice) hide.use(from.picker.choice);
    this.#show(hide, from === hide ? "replaceState" : "pushState");
    this.#inherit(from);
    hide.runner.stop();
    hide.key.focus();
  }

  /**
   * Makes a tour the key of Study.
   * @param {File} tours
   */
  studyWith(tours) {
    const { study } = this.#tasks;
    const from = this.#current;
    study.key.useTours(tours);
    this.#set(study, new URLSearchParams());
    this.#show(study, "replaceState");
    this.#inherit(from);
  }

  /** Shows that the key is now a tour. */
  turnToKey() {
    turnTo(part(this.#current.element, ".tour-key"));
  }
}
