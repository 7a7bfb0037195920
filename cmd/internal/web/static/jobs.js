// Runs jobs, and shows their progress and their errors.

import { onClick, part, sentence } from "./common.js";
import { send } from "./transport.js";

/**
 * @typedef {object} Choices
 * @property {{name: string, summary: string}[]} stages
 * @property {Record<string, {bytes: number, refusal: string}>} limits by job
 *
 * @typedef {(job: string, form: import("./common.js").Form) => Promise<import("./common.js").Reply>} Ask
 */

/** @type {Promise<Choices> | undefined} */
let knownChoices;

export function choices() {
  knownChoices ??= send("choices", { fields: {} }, new AbortController().signal, () => {}).then(
    (reply) => reply.value,
    (error) => {
      knownChoices = undefined;
      throw error;
    },
  );
  return knownChoices;
}

/** @type {import("./common.js").Send} */
export async function ask(job, form, signal, onProgress) {
  const limit = (await choices()).limits[job];
  if (form.file && form.file.size > limit.bytes) throw new Error(limit.refusal);
  return send(job, form, signal, onProgress);
}

/** A Runner runs one task at a time in a view. */
export class Runner {
  /** @type {AbortController | undefined} */
  #running;
  #view;
  #status;

  /** @param {HTMLElement} view */
  constructor(view) {
    this.#view = view;
    this.#status = part(view, ".status");
    onClick(view, ".cancel", () => this.stop());
  }

  /**
   * Does nothing while another task runs. Cancelling a task stops its job's work too.
   * @param {string} doing
   * @param {(ask: Ask) => Promise<void>} task
   * @param {(error: unknown) => void} [onError] as for fail
   */
  async run(doing, task, onError) {
    if (this.#running) return;
    const mine = new AbortController();
    const startedFrom = document.activeElement;
    mine.signal.addEventListener("abort", () => {
      // The button Cancel is about to go, and must not take the focus with it.
      const cancelHasFocus = this.#status.contains(document.activeElement);
      if (cancelHasFocus && startedFrom instanceof HTMLElement) startedFrom.focus({ preventScroll: true });
    });
    this.#running = mine;
    this.#show("running", `${doing}…`);

    /** @type {Ask} */
    const askInTask = async (job, form) => {
      const reply = await ask(job, form, mine.signal, (text) => (part(this.#status, ".count").textContent = text));
      if (mine.signal.aborted) throw new Error("cancelled");
      return reply;
    };
    try {
      await task(askInTask);
      if (!mine.signal.aborted) this.stop();
    } catch (error) {
      if (!mine.signal.aborted) this.fail(error, onError);
    }
  }

  /** Ends the task that runs, if any, and takes away any error. */
  stop() {
    this.#running?.abort();
    this.#running = undefined;
    this.#show("", "");
  }

  /**
   * @param {unknown} error
   * @param {(error: unknown) => void} [onError] may change the page, so the error is brought into sight after it
   */
  fail(error, onError) {
    this.stop();
    this.#show("error", sentence(error instanceof Error ? error.message : String(error)));
    onError?.(error);
    this.#status.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {"running" | "error" | ""} state
   * @param {string} text
   */
  #show(state, text) {
    this.#status.className = `status ${state}`;
    part(this.#status, "[role=status]").textContent = text;
    part(this.#status, ".count").textContent = "";
    this.#status.querySelector(".remedy")?.setAttribute("hidden", "");
    // A button that was really disabled would lose the focus.
    for (const button of this.#view.querySelectorAll(".starts")) {
      button.setAttribute("aria-disabled", String(state === "running"));
    }
  }
}
