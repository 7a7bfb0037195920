// Runs jobs, and shows their progress and their errors.

import { empty, fromTemplate, isTyping, noteJobBegins, onClick, part, Refusal, sentence, turnTo } from "./common.js";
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
  knownChoices ??= send("choices", { fields: {}, fileName: "" }, new AbortController().signal, () => {}).then(
    (reply) => reply.value,
    (error) => {
      knownChoices = undefined;
      throw error;
    },
  );
  return knownChoices;
}

/**
 * Reads a file afresh for each job, so that a result is never made from what it no longer holds.
 * @param {File | undefined} file
 * @param {string} remedy for one that cannot be read
 * @param {AbortSignal} signal
 * @param {(text: string) => void} onProgress
 * @returns {Promise<ArrayBuffer | undefined>}
 */
function read(file, remedy, signal, onProgress) {
  return new Promise((resolve, reject) => {
    if (!file) return resolve(undefined);
    const reader = new FileReader();
    const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
    reader.onprogress = ({ loaded }) => onProgress(`${megabytes(loaded)} of ${megabytes(file.size)} MB`);
    reader.onloadend = () => {
      onProgress("");
      const { result } = reader;
      if (result instanceof ArrayBuffer && result.byteLength === file.size) return resolve(result);
      reject(new Refusal({ error: "the file has changed or moved; choose it again", remedy }));
    };
    signal.addEventListener("abort", () => reader.abort());
    reader.readAsArrayBuffer(file);
  });
}

/**
 * @param {string} job
 * @param {import("./common.js").Form} form
 * @param {AbortSignal} signal
 * @param {(text: string) => void} onProgress
 */
async function ask(job, { fields, file, tours, plain }, signal, onProgress) {
  const limit = (await choices()).limits[job];
  if (file && file.size > limit.bytes) throw new Refusal({ error: limit.refusal });
  const sent = {
    fields,
    fileName: file?.name ?? "",
    file: await read(file, "file", signal, onProgress),
    tours: await read(tours, "tours", signal, onProgress),
    plain: await read(plain, "plain", signal, onProgress),
  };
  return send(job, sent, signal, onProgress);
}

/** A Runner runs one piece of work at a time, for a view or a task. It goes on while that is hidden. */
export class Runner {
  /** @type {AbortController | undefined} */
  #running;
  #view;
  #status = fromTemplate("#status");

  /**
   * @param {HTMLElement} view
   * @param {() => void} [onCancel]
   */
  constructor(view, onCancel) {
    this.#view = view;
    part(view, ".output").prepend(this.#status);
    onClick(this.#status, ".cancel", () => {
      this.stop();
      onCancel?.();
    });
  }

  get isRunning() {
    return Boolean(this.#running);
  }

  /**
   * Does nothing while other work runs. Cancelling stops the job too.
   * @param {string} doing
   * @param {(ask: Ask) => Promise<void>} work
   * @param {(error: unknown) => void} [onError] as for fail
   */
  async run(doing, work, onError) {
    if (this.#running) return;
    const mine = new AbortController();
    const startedFrom = document.activeElement;
    mine.signal.addEventListener("abort", () => {
      // The button Cancel is about to go, and must not take the focus with it.
      const cancelHasFocus = this.#status.contains(document.activeElement);
      if (cancelHasFocus && startedFrom instanceof HTMLElement) startedFrom.focus({ preventScroll: true });
    });
    this.#running = mine;
    noteJobBegins();
    this.#show("running", `${doing}…`);

    /** @type {Ask} */
    const askInWork = async (job, form) => {
      const reply = await ask(job, form, mine.signal, (text) => {
        if (!mine.signal.aborted) part(this.#status, ".count").textContent = text;
      });
      if (mine.signal.aborted) throw new Error("cancelled");
      return reply;
    };
    try {
      await work(askInWork);
      if (!mine.signal.aborted) this.stop();
    } catch (error) {
      if (!mine.signal.aborted) this.fail(error, onError);
    }
  }

  /** @param {string} doing */
  tell(doing) {
    part(this.#status, "[role=status]").textContent = `${doing}…`;
  }

  clearResults() {
    for (const holder of this.#view.querySelectorAll(".made")) {
      if (holder instanceof HTMLElement) empty(holder);
    }
  }

  /** Ends the work that runs, if any, and takes away any error. */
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
    this.clearResults(); // An earlier one would seem to be the answer.
    this.#show("error", sentence(error instanceof Error ? error.message : String(error)));
    if (!isTyping()) turnTo(this.#status);
    onError?.(error);
    this.#status.scrollIntoView({ block: "nearest" });
  }

  /**
   * Puts a button beside the error.
   * @param {string} label
   * @param {() => void} action
   */
  offer(label, action) {
    Object.assign(part(this.#status, ".remedy"), { textContent: label, hidden: false, onclick: action });
  }

  /**
   * @param {"running" | "error" | ""} state
   * @param {string} text
   */
  #show(state, text) {
    this.#status.className = `status ${state}`;
    part(this.#status, "[role=status]").textContent = text;
    part(this.#status, ".count").textContent = "";
    part(this.#status, ".remedy").hidden = true;
    // A button that was really disabled would lose the focus.
    for (const button of this.#view.querySelectorAll(".starts")) {
      button.setAttribute("aria-disabled", String(state === "running"));
    }
  }
}
