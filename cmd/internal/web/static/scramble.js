// The scramble view. A file goes to the server and back as bytes: a canvas
// would premultiply its alpha and convert its colours.

import { ask, find, fromTemplate, offer, parseSVG, runner } from "./common.js";

/**
 * @typedef {{name: string, correlation: Record<string, number | null>}} Channel
 * @typedef {{name: string, picture: string, histogram: string, channels: Channel[]}} Stage
 */

const maxBytes = 64 * 1024 * 1024;

/** @param {HTMLElement} view */
export function startScramble(view) {
  const form = find(view, "form", HTMLFormElement);
  const stages = find(view, "#stages", HTMLElement);
  const chosen = picker(view);
  const run = runner(view);
  const mode = () => String(new FormData(form).get("mode"));

  /**
   * Runs a job on the chosen file, in place of the results before it.
   * @param {string} doing
   * @param {(post: import("./common.js").Post, body: FormData) => Promise<void>} job
   */
  function start(doing, job) {
    find(view, "#result", HTMLElement).hidden = true;
    stages.replaceChildren();
    run(doing, async (post) => {
      const body = new FormData();
      const file = chosen();
      if (file && file.size > maxBytes) throw new Error("the page takes files of up to 64 MiB; use the command for larger ones");
      if (file) body.set("file", file);
      body.set("seed", find(view, "#seed", HTMLInputElement).value);
      if (mode() === "seal") body.set("seal", "yes");
      if (mode() === "mosaic") body.set("scheme", "mosaic");
      if (mode() === "custom") body.set("scheme", find(view, "#scheme", HTMLInputElement).value);
      await job(post, body);
    });
  }

  form.addEventListener("change", () => {
    const custom = mode() === "custom";
    find(view, "#custom", HTMLElement).hidden = !custom;
    if (custom) listStages(find(view, "#stage-list", HTMLElement));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start("Scrambling…", async (post, body) => {
      await showResult(view, await post("encrypt", body));
      if (body.has("seal")) return;
      /** @type {Stage[]} */
      const list = await (await post("stages", body)).json();
      stages.replaceChildren(...list.map(stageCard));
    });
  });
  find(view, "#decrypt", HTMLElement).addEventListener("click", () =>
    start("Restoring…", async (post, body) => showResult(view, await post("decrypt", body))));
  find(view, "#report", HTMLElement).addEventListener("click", () =>
    start("Measuring and attacking…", async (post, body) => showResult(view, await post("report", body))));
}

/**
 * Fills a list with the stages that the program has, unless that is done already.
 * @param {HTMLElement} list
 */
async function listStages(list) {
  if (list.childElementCount > 0) return;
  try {
    const response = await ask("choices", new FormData());
    /** @type {{stages: {name: string, summary: string}[]}} */
    const choices = await response.json();
    const items = choices.stages.flatMap((stage) => [
      Object.assign(document.createElement("dt"), { textContent: stage.name }),
      Object.assign(document.createElement("dd"), { textContent: stage.summary }),
    ]);
    list.replaceChildren(...items);
  } catch (error) {
    list.textContent = `No list of stages: ${error instanceof Error ? error.message : error}.`;
  }
}

/**
 * Takes a file by drop, paste, dialog or the sample, and returns its getter.
 * @param {HTMLElement} view
 */
function picker(view) {
  const drop = find(view, "#drop", HTMLElement);
  const input = find(view, "#file", HTMLInputElement);
  const preview = find(view, "#chosen-preview", HTMLImageElement);
  /** @type {File | undefined} */
  let chosen;

  /** @param {File | undefined} file */
  function choose(file) {
    if (!file || view.hidden) return;
    chosen = file;
    find(view, "#chosen", HTMLElement).textContent = file.name;
    URL.revokeObjectURL(preview.src);
    showIfPicture(preview, URL.createObjectURL(file));
  }

  input.addEventListener("change", () => {
    choose(input.files?.[0]);
    input.value = "";
  });
  find(view, "#pick", HTMLElement).addEventListener("click", () => input.click());
  find(view, "#sample", HTMLElement).addEventListener("click", async () =>
    choose(new File([await (await fetch("sample.png")).blob()], "sample.png")));
  document.addEventListener("paste", (event) => choose(event.clipboardData?.files[0]));
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    drop.classList.add("over");
  });
  document.addEventListener("dragleave", () => drop.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    drop.classList.remove("over");
    choose(event.dataTransfer?.files[0]);
  });
  return () => chosen;
}

/**
 * @param {HTMLImageElement} image
 * @param {string} url
 */
function showIfPicture(image, url) {
  image.hidden = true;
  image.onload = () => (image.hidden = false);
  image.src = url;
}

/**
 * @param {HTMLElement} view
 * @param {Response} response
 */
async function showResult(view, response) {
  /** @type {{name: string, notes: string[] | null}} */
  const about = JSON.parse(decodeURIComponent(response.headers.get("Scramble-Result") ?? ""));
  const link = find(view, "#download", HTMLAnchorElement);
  offer(link, await response.blob());
  link.download = find(view, "#result-name", HTMLElement).textContent = about.name;
  showIfPicture(find(view, "#result-picture", HTMLImageElement), link.href);
  const notes = (about.notes ?? []).map((note) => Object.assign(document.createElement("li"), { textContent: note }));
  find(view, "#notes", HTMLElement).replaceChildren(...notes);
  find(view, "#result", HTMLElement).hidden = false;
}

/**
 * @param {Stage} stage
 * @param {number} place
 */
function stageCard(stage, place) {
  const card = fromTemplate("#stage");
  const title = place === 0 ? "Original" : `${place}. After ${stage.name}`;
  find(card, "h2", HTMLElement).textContent = title;
  Object.assign(find(card, "img", HTMLImageElement), { src: stage.picture, alt: title });
  find(card, ".film", HTMLElement).append(parseSVG(stage.histogram));
  for (const channel of stage.channels) {
    const row = find(card, "tbody", HTMLTableSectionElement).insertRow();
    row.insertCell().textContent = channel.name;
    for (const direction of ["horizontal", "vertical", "diagonal", "knight"]) {
      row.insertCell().textContent = channel.correlation[direction]?.toFixed(3) ?? "undef.";
    }
  }
  return card;
}
