// Hides or restores several files: one job for each, a row for each result, and one zip file of all.

import { find, fromTemplate, offer, part, Refusal, sentence, withText } from "./common.js";

/**
 * @typedef {import("./jobs.js").Ask} Ask
 * @typedef {{source: string, file?: File, notes: string[], error?: Refusal}} Row
 */

/**
 * @param {import("./task.js").Task} task
 * @param {Ask} ask
 * @param {"encrypt" | "decrypt"} job
 * @param {import("./common.js").Form} form but for its file
 */
export async function doEach(task, ask, job, form) {
  const files = task.picker.choice?.files ?? [];
  const [doing, done] = job === "encrypt" ? ["Scrambling", "Scrambled"] : ["Restoring", "Restored"];
  /** @type {Row[]} */
  const rows = [];
  for (const file of files) {
    task.runner.tell(`${doing} ${rows.length + 1} of ${files.length}`);
    rows.push(await ask(job, { ...form, file }).then(
      ({ value, bytes }) => ({ source: file.name, file: new File([bytes], value.name), notes: value.notes ?? [] }),
      (error) => ({ source: file.name, notes: [], error: asRefusal(error) }),
    ));
  }

  // One reason for all, such as a wrong seed, is told as it is for one file.
  if (rows.every((row) => row.error && row.error.message === rows[0].error?.message)) throw rows[0].error;
  const made = rows.flatMap((row) => row.file ?? []);
  const card = rowsCard(rows, `${done} ${made.length} of ${files.length} files`);
  if (made.length === 0) return card;

  task.runner.tell("Making a zip file");
  const entries = JSON.stringify(made.map(({ name, size }) => ({ name, size })));
  const all = new File(made, `pictures.${done.toLowerCase()}.zip`);
  await ask("zip", { file: all, fields: { entries } }).then(({ bytes }) => {
    const link = find(card, ".download", HTMLAnchorElement);
    offer(link, new Blob([bytes], { type: "application/zip" }));
    Object.assign(link, { download: all.name, hidden: false });
  }, (error) => part(card, ".notes").append(withText("li", sentence(asRefusal(error).message))));
  return card;
}

/**
 * Anything else, such as Cancel, ends the whole work.
 * @param {unknown} error
 */
function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * A note that all results share is said once.
 * @param {Row[]} rows
 * @param {string} title
 */
function rowsCard(rows, title) {
  const card = fromTemplate("#several");
  const results = rows.filter((row) => row.file);
  const shared = (results[0]?.notes ?? []).filter((note) => results.every((row) => row.notes.includes(note)));
  part(card, "h2").textContent = title;
  part(card, ".notes").append(...shared.map((note) => withText("li", sentence(note))));

  for (const { source, file, notes, error } of rows) {
    const row = fromTemplate("#row");
    const link = find(row, "a", HTMLAnchorElement);
    link.textContent = file?.name ?? source;
    if (file) {
      offer(link, new Blob([file], { type: "application/octet-stream" }));
      link.download = file.name;
    }
    const said = error ? [error.message] : notes.filter((note) => !shared.includes(note));
    part(row, "small").textContent = said.map(sentence).join(" ");
    row.classList.toggle("failed", Boolean(error));
    part(card, ".rows").append(row);
  }
  return card;
}

/**
 * Returns the files in a zip file.
 * @param {Ask} ask
 * @param {File} zip
 */
export async function unzip(ask, zip) {
  const { value, bytes } = await ask("unzip", { file: zip, fields: {} });
  /** @type {{name: string, size: number}[]} */
  const entries = value.entries;
  let end = 0;
  return entries.map(({ name, size }) => {
    end += size;
    return new File([bytes.slice(end - size, end)], name);
  });
}

/** @param {File} file */
export const isZip = (file) => /\.zip$/i.test(file.name);
