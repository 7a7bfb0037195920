// The cards that show what the scramble view has made: a file, or the picture after each stage.

import { find, fromTemplate, offer, onClick, parseSVG, part, sentence, withText } from "./common.js";

/**
 * @typedef {{name: string, correlation: Record<string, number | null>}} Channel
 * @typedef {object} Stage
 * @property {string} name
 * @property {string} picture
 * @property {string} detail
 * @property {number} blocks
 * @property {string} histogram
 * @property {Channel[]} channels
 */

/**
 * A sealed file may be of any type, and only those that are harmless to open are given theirs.
 * @type {Record<string, string | undefined>}
 */
const types = { png: "image/png", jpg: "image/jpeg", jpeg: "image/jpeg", gif: "image/gif", webp: "image/webp" };
const unknownType = "application/octet-stream";

/**
 * @param {import("./common.js").Reply} reply
 * @param {{title: string, isReport?: boolean, tours?: File, restore?: (file: File) => void}} how
 */
export function fileCard({ value, bytes }, { title, isReport, tours, restore }) {
  /** @type {{name: string, mode: string, notes: string[] | null}} */
  const about = value;
  const pictureType = types[about.name.split(".").pop()?.toLowerCase() ?? ""];
  const type = isReport ? "text/html" : pictureType ?? unknownType;
  const file = new File([bytes], about.name, { type });

  const card = fromTemplate("#result");
  part(card, "h2").textContent = `${title}: ${about.name}`;
  part(card, ".mode").textContent = `${isReport ? "Subject" : "Mode"}: ${about.mode}.`;
  part(card, ".notes").append(...(about.notes ?? []).map((note) => withText("li", sentence(note))));

  const download = find(card, ".download", HTMLAnchorElement);
  offer(download, file);
  download.download = about.name;

  if (tours) { // A reload would lose the key.
    const link = find(card, ".save-key", HTMLAnchorElement);
    offer(link, tours);
    Object.assign(link, { download: tours.name, hidden: false });
    part(card, ".notes").append(withText("li", "Save the tour too. Without it, nothing can be restored."));
  }

  const picture = find(card, "img", HTMLImageElement);
  picture.classList.toggle("noise", Boolean(restore));
  picture.onerror = () => picture.remove();
  if (pictureType) picture.src = download.href;
  else picture.remove();

  Object.assign(part(card, ".open"), { href: download.href, hidden: !isReport });
  part(card, ".share").hidden = !canShare(file);
  onClick(card, ".share", () => share(file, part(card, ".unshared")));
  part(card, ".restore").hidden = !restore;
  onClick(card, ".restore", () => restore?.(file));
  return card;
}

/**
 * Chromium says that it can share any file, and then refuses one that is large or of no known type.
 * @param {File} file
 */
function canShare(file) {
  const mostBytes = 50 << 20;
  return file.size <= mostBytes && file.type !== unknownType && Boolean(navigator.canShare?.({ files: [file] }));
}

/**
 * @param {File} file
 * @param {HTMLElement} message
 */
async function share(file, message) {
  message.hidden = true;
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const wasClosed = error instanceof DOMException && error.name === "AbortError";
    message.textContent = "The file could not be shared. Download it, and send it from there.";
    message.hidden = wasClosed;
  }
}

/**
 * @param {Stage[]} stages
 * @param {boolean} endsWithDefault
 */
export function stageCards(stages, endsWithDefault) {
  const holder = fromTemplate("#stages");
  const cards = stages.map((stage, place) => {
    if (place === 0) return stageCard(stage, "Original");
    if (endsWithDefault && place === stages.length - 1) return stageCard(stage, "The default");
    return stageCard(stage, `${place}. After ${stage.name}`);
  });
  part(holder, ".cards").append(...cards);
  const enlarge = find(holder, ".enlarge", HTMLInputElement);
  enlarge.addEventListener("change", () => holder.classList.toggle("enlarged", enlarge.checked));
  return holder;
}

/**
 * @param {Stage} stage
 * @param {string} title
 */
function stageCard(stage, title) {
  const card = fromTemplate("#stage");
  part(card, "h3").textContent = title;
  Object.assign(part(card, ".whole"), { src: stage.picture, alt: title });
  Object.assign(part(card, ".detail img"), { src: stage.detail, alt: `${title}: the blocks in the middle` });
  part(card, ".detail").style.setProperty("--blocks", String(stage.blocks));
  part(card, ".chart").append(parseSVG(stage.histogram));

  let strongest = -1;
  for (const channel of stage.channels) {
    const row = find(card, "tbody", HTMLTableSectionElement).insertRow();
    row.append(withText("th", channel.name));
    for (const direction of ["horizontal", "vertical", "diagonal", "knight"]) {
      const r = channel.correlation[direction];
      row.insertCell().textContent = r?.toFixed(2).replace("-0.00", "0.00") ?? "none";
      if (r !== null) strongest = Math.max(strongest, Math.abs(r));
    }
  }
  part(card, ".verdict").textContent = inWords(strongest);
  return card;
}

/** @param {number} correlation the strongest, or -1 if there is none */
function inWords(correlation) {
  if (correlation > 0.7) return "Neighbours are much alike, as in a picture.";
  if (correlation > 0.1) return "Neighbours are somewhat alike: some pattern is left.";
  if (correlation >= 0) return "A pixel says almost nothing of its neighbours, as in noise.";
  return "The picture is of one colour, so there is nothing to compare.";
}

/**
 * @param {object} analysis
 * @param {{test: string, result: string, verdict: string}[]} analysis.verdicts
 * @param {string} analysis.histogram
 * @param {{title: string, rows: string[][]}[]} analysis.tables
 * @param {string[] | null} analysis.remarks
 */
export function analysisCards({ verdicts, histogram, tables, remarks }) {
  const holder = fromTemplate("#analysis");
  for (const { test, result, verdict } of verdicts) {
    const heading = withText("b", `${test}: ${verdict}`);
    heading.dataset.verdict = verdict;
    const line = withText("p", "");
    line.append(heading, withText("small", sentence(result)));
    part(holder, ".verdicts").append(line);
  }
  part(holder, ".chart").append(parseSVG(histogram));
  part(holder, ".cards").append(...tables.map(tableCard));
  part(holder, ".legend").textContent = (remarks ?? []).map(sentence).join(" ");
  return holder;
}

/**
 * The table is turned, with a column for each channel, to fit a phone.
 * @param {{title: string, rows: string[][]}} table
 */
function tableCard({ title, rows }) {
  const turned = document.createElement("table");
  rows[0].forEach((_, figure) => {
    const cells = rows.map((row, channel) => withText(figure > 0 && channel > 0 ? "td" : "th", row[figure]));
    turned.insertRow().append(...cells);
  });
  const card = Object.assign(document.createElement("article"), { className: "card" });
  card.append(withText("h3", title[0].toUpperCase() + title.slice(1)), turned);
  return card;
}
