// The worker of the page in one file. It follows Go's wasm_exec.js, and runs main.go.
// Its first message is that program, gzipped and in base64. Each later one is a job and its form.

/**
 * @typedef {object} JobRequest
 * @property {string} job
 * @property {string} fields as JSON
 * @property {string} fileName
 * @property {Uint8Array} [file]
 * @property {Uint8Array} [tours]
 */

/** @type {Promise<WebAssembly.Memory> | undefined} */
let started;

/** @param {string} base64 */
async function start(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);

  // In WebKit, a worker of a page that was opened from disk can read no Blob, not even its own.
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));

  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), go.importObject);
  // The program ends only if it crashes, which is mostly for lack of memory.
  go.run(instance).then(reportFailure, reportFailure);
  return /** @type {WebAssembly.Memory} */ (instance.exports.mem);
}

function reportFailure() {
  postMessage({ kind: "failure" });
}

/** @param {{job: string, fields: Record<string, string>, fileName: string, file?: ArrayBuffer, tours?: ArrayBuffer}} form */
async function run({ job, fields, fileName, file, tours }) {
  const memory = await started;
  const request = {
    job,
    fields: JSON.stringify(fields),
    fileName,
    file: file && new Uint8Array(file),
    tours: tours && new Uint8Array(tours),
  };
  runJob(request, (kind, json, bytes) => {
    const message = { kind, value: JSON.parse(json), bytes, memory: memory?.buffer.byteLength };
    postMessage(message, { transfer: [bytes.buffer] });
  });
}

onmessage = (event) => {
  if (started) run(event.data).catch(reportFailure);
  else started = start(event.data);
};
