// The worker of the page in one file. It follows Go's wasm_exec.js, and runs main.go.
// Its first message is that program, gzipped and in base 91. Each later one is a job and its form.

/**
 * @typedef {object} JobRequest
 * @property {string} job
 * @property {string} fields as JSON
 * @property {string} fileName
 * @property {Uint8Array} [file]
 * @property {Uint8Array} [tours]
 * @property {Uint8Array} [plain]
 */

/** @type {Promise<WebAssembly.Memory> | undefined} */
let started;

/**
 * Undoes base91.go: each pair of digits holds 13 bits.
 * @param {string} text
 */
function fromBase91(text) {
  const first = "#".charCodeAt(0);
  const skipped = "<".charCodeAt(0);
  /** @param {number} at */
  const digit = (at) => {
    const code = at < text.length ? text.charCodeAt(at) : first;
    return code - first - (code > skipped ? 1 : 0);
  };

  const bytes = new Uint8Array(Math.floor((text.length * 13) / 16));
  let bits = 0;
  let count = 0;
  let at = 0;
  for (let i = 0; i < bytes.length; i++) {
    if (count < 8) {
      bits |= (digit(at) + 91 * digit(at + 1)) << count;
      count += 13;
      at += 2;
    }
    bytes[i] = bits & 0xff;
    bits >>= 8;
    count -= 8;
  }
  return bytes;
}

/** @param {string} program */
async function start(program) {
  const packed = fromBase91(program);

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

/**
 * @param {{job: string, fields: Record<string, string>, fileName: string} &
 *   Partial<Record<"file" | "tours" | "plain", ArrayBuffer>>} form
 */
async function run({ job, fields, fileName, file, tours, plain }) {
  const memory = await started;
  const request = {
    job,
    fields: JSON.stringify(fields),
    fileName,
    file: file && new Uint8Array(file),
    tours: tours && new Uint8Array(tours),
    plain: plain && new Uint8Array(plain),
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
