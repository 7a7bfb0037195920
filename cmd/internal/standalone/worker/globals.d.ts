// What worker.js finds beside it: Go's own class, the function that main.go sets, and a
// standard class that this version of TypeScript does not know.

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function runJob(request: JobRequest, send: (kind: string, json: string, bytes: Uint8Array) => void): void;

declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: "gzip");
}
