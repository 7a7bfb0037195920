// The way to the jobs under "scramble serve": a post to the server. The page in one file has
// another transport.js in its place.

import { Refusal } from "./common.js";

/** These jobs answer in lines of JSON, which tell how far they have come. */
const searches = ["tour", "queens"];

/** @type {import("./common.js").Send} */
export async function send(job, { fields, fileName, file, tours, plain }, signal, onProgress) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (file) body.set("file", new Blob([file]), fileName);
  if (tours) body.set("tours", new Blob([tours]));
  if (plain) body.set("plain", new Blob([plain]));
  if (searches.includes(job)) body.set("progress", "yes");

  const response = await fetch(`api/${job}`, { method: "POST", body, signal }).catch(() => {
    throw new Error("the server did not answer; check that scramble serve is still running");
  });
  if (!response.ok) throw new Refusal(await response.json());

  const about = response.headers.get("Scramble-Result");
  if (about) return { value: JSON.parse(decodeURIComponent(about)), bytes: await response.blob() };
  const value = searches.includes(job) ? await readLines(response, onProgress) : await response.json();
  return { value, bytes: new Blob() };
}

/**
 * @param {Response} response
 * @param {(text: string) => void} onProgress
 */
async function readLines(response, onProgress) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const { progress, refusal, value } of lines.map((line) => JSON.parse(line))) {
      if (refusal) throw new Refusal(refusal);
      if (value) return value;
      onProgress(progress);
    }
  }
  throw new Error("the server broke off; check that scramble serve is still running");
}

export async function loadSample() {
  return (await fetch("sample.png")).blob();
}
