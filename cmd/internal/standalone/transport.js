// The way to the jobs for the page in one file: a worker that runs them as WebAssembly.
// It takes the place of the server's transport.js, and exports the same.

import { find, Refusal } from "../web/static/common.js";

/** WebAssembly never gives memory back, so a worker that has grown past this is ended. */
const mostIdleBytes = 400e6;

/** @param {string} id */
const embedded = (id) => find(document, `#${id}`, HTMLScriptElement).text;

/** @param {string} id */
const embeddedBytes = (id) => Uint8Array.from(atob(embedded(id)), (character) => character.charCodeAt(0));

const workerURL = URL.createObjectURL(new Blob([embeddedBytes("worker")], { type: "text/javascript" }));

function newWorker() {
  const worker = new Worker(workerURL);
  worker.postMessage(embedded("program"));
  return worker;
}

/**
 * The worker for the next job. It starts early, so that the job need not wait for it.
 * @type {Worker | undefined}
 */
let idle = newWorker();

/**
 * @param {Worker} worker
 * @param {boolean} isUsable
 */
function release(worker, isUsable) {
  if (isUsable && !idle) {
    idle = worker;
    return;
  }
  worker.terminate();
  idle ??= newWorker();
}

/** @type {import("../web/static/common.js").Send} */
export function send(job, form, signal, onProgress) {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return reject(new Error("cancelled"));
    const worker = idle ?? newWorker();
    idle = undefined;

    /** @param {boolean} isUsable */
    function finish(isUsable) {
      signal.removeEventListener("abort", cancel);
      worker.onmessage = worker.onerror = null;
      release(worker, isUsable);
    }
    function cancel() {
      finish(false);
      reject(new Error("cancelled"));
    }
    function fail() {
      finish(false);
      reject(new Refusal({ error: "this browser is out of memory, or too old; try a smaller file, or a computer" }));
    }

    signal.addEventListener("abort", cancel);
    worker.onerror = fail;
    worker.onmessage = ({ data: { kind, value, bytes, memory } }) => {
      if (kind === "progress") return onProgress(value);
      if (kind === "failure") return fail();
      finish(memory < mostIdleBytes);
      if (kind === "refusal") reject(new Refusal(value));
      else resolve({ value, bytes: new Blob([bytes]) });
    };
    worker.postMessage({ job, ...form }, [form.file ?? [], form.tours ?? [], form.plain ?? []].flat());
  });
}

export async function loadSample() {
  return new Blob([embeddedBytes("sample-data")]);
}
