// What the three views share: finding elements, and calling the server.

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
export function fromTemplate(id) {
  const copy = document.importNode(find(document, id, HTMLTemplateElement).content, true);
  return find(copy, "*", HTMLElement);
}

/** @param {string} text */
export function parseSVG(text) {
  return document.importNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement, true);
}

/**
 * Points a link at a file, and frees the one before.
 * @param {HTMLAnchorElement} link
 * @param {Blob} file
 */
export function offer(link, file) {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(file);
}

/**
 * Has the server run a job, and throws its error if it fails.
 * @param {string} route
 * @param {FormData} body
 * @param {AbortSignal} [signal]
 */
export async function ask(route, body, signal) {
  const response = await fetch(`api/${route}`, { method: "POST", body, signal }).catch(() => {
    throw new Error("the server did not answer; check that scramble serve is still running");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @typedef {(route: string, body: FormData) => Promise<Response>} Post */

/**
 * Returns a function that runs one job at a time in a view, showing its
 * progress and its error. Cancelling a job stops the server's work too.
 * @param {HTMLElement} view
 */
export function runner(view) {
  const status = find(view, ".status", HTMLElement);
  let running = new AbortController();

  /**
   * @param {string} doing
   * @param {(post: Post) => Promise<void>} job
   */
  return async (doing, job) => {
    running.abort();
    const mine = (running = new AbortController());
    const cancel = Object.assign(document.createElement("button"), { textContent: "Cancel", onclick: () => mine.abort() });
    status.classList.remove("error");
    status.replaceChildren(doing, document.createElement("progress"), cancel);
    let problem = "";
    try {
      await job((route, body) => ask(route, body, mine.signal));
      find(view, ".empty", HTMLElement).hidden = true;
    } catch (error) {
      if (!mine.signal.aborted) problem = error instanceof Error ? error.message : String(error);
    }
    if (running !== mine) return;
    status.classList.toggle("error", problem !== "");
    status.textContent = problem && `${problem[0].toUpperCase()}${problem.slice(1)}.`;
    // On a phone the output lies below the form.
    const output = find(view, ".output", HTMLElement);
    if (output.getBoundingClientRect().top > innerHeight / 2) output.scrollIntoView();
  };
}
