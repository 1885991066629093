// Python's own thread. The first message says where Python is; the rest go to browser.py.
import type { loadPyodide, PyodideInterface } from "pyodide";

declare const LOCK_FILE: NonNullable<Parameters<typeof loadPyodide>[0]>["lockFileContents"];
type Parts = Record<"base" | "loader" | "emscripten" | "interpreter" | "stdlib", string> & {
  packages: string[];
};

const ZIP_ENTRY = 0x04034b50;
const LONGEST_START_MS = 60_000;
let answer: ((request: string) => string) | undefined;
const plainFetch = self.fetch.bind(self);

async function download(address: string): Promise<Response> {
  const response = await plainFetch(address);
  if (!response.ok) throw new Error(`${response.status} ${address}`);
  return response;
}

/** Large files are stored gzipped, whatever the host does. Only the interpreter needs its type. */
async function unpacked(packed: Promise<Response>): Promise<Response> {
  const stream = (await packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * Fails when WebAssembly does, or when Python is still not up long after its files have come.
 * Pyodide only logs such failures, and would leave the page waiting.
 */
function failedStart(downloads: Promise<unknown>): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      Promise.all([instance, downloads]).then(() => setTimeout(reject, LONGEST_START_MS), reject);
      return instance;
    };
  });
}

/** Write out the files of a zip that is not compressed. Each follows a header of 30 bytes. */
function install({ FS }: PyodideInterface, zip: ArrayBuffer): void {
  const [fields, decoder] = [new DataView(zip), new TextDecoder()];
  for (let header = 0; fields.getUint32(header, true) === ZIP_ENTRY; ) {
    const [size, nameLength] = [
      fields.getUint32(header + 18, true),
      fields.getUint16(header + 26, true),
    ];
    const path = `${FS.cwd()}/${decoder.decode(new Uint8Array(zip, header + 30, nameLength))}`;
    const start = header + 30 + nameLength + fields.getUint16(header + 28, true);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (!path.endsWith("/")) FS.writeFile(path, new Uint8Array(zip, start, size));
    header = start + size;
  }
}

async function load(parts: Parts): Promise<void> {
  const full = (address: string) => new URL(address, parts.base).href;
  const wasm = unpacked(download(full(parts.interpreter)));
  const stdlib = download(full(parts.stdlib)).then((response) => response.arrayBuffer());
  const packages = parts.packages.map(async (address) =>
    (await unpacked(download(full(address)))).arrayBuffer(),
  );
  const scripts = Promise.all([import(full(parts.loader)), import(full(parts.emscripten))]);
  // Pyodide asks for its two files by their usual names, and gets those that are on their way.
  self.fetch = async (input) =>
    String(input).endsWith(".wasm") ? wasm : new Response(await stdlib);
  const started = scripts.then(([loader, emscripten]) =>
    (loader.loadPyodide as typeof loadPyodide)({
      indexURL: parts.base,
      createPyodideModule: emscripten.default,
      lockFileContents: LOCK_FILE,
      stdin: () => null,
    }),
  );
  const downloads = Promise.all([Promise.all(packages), wasm, stdlib]);
  const loaded = Promise.all([started, downloads]);
  const [python, [contents]] = await Promise.race([loaded, failedStart(downloads)]);
  for (const content of contents) install(python, content);
  answer = python.pyimport("arshin.export.site.browser").answer;
}

function fail(error: unknown): void {
  const lastLine = String(error)
    .match(/^\w*Error.*/gm)
    ?.pop();
  self.postMessage({ failure: lastLine ?? String(error) });
}

self.onmessage = async ({ data }) => {
  try {
    self.postMessage({ result: answer ? answer(data) : await load(data) });
  } catch (error) {
    fail(error);
  }
};
self.onunhandledrejection = ({ reason }) => fail(reason);
