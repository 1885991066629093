// Python's own thread. The first message says where Python is; the rest go to browser.py.
import type { loadPyodide } from "pyodide";

declare const LOCK_FILE: NonNullable<Parameters<typeof loadPyodide>[0]>["lockFileContents"];
type Parts = Record<"base" | "loader" | "emscripten" | "interpreter", string> & {
  archives: string[];
};

const LONGEST_START_MS = 60_000;
let answer: ((request: string) => string) | undefined;
const plainFetch = self.fetch.bind(self);

async function download(address: string): Promise<Response> {
  const response = await plainFetch(address);
  if (!response.ok) throw new Error(`${response.status} ${address}`);
  return response;
}

/** The interpreter is stored gzipped, at a third of its size, whatever the host does. */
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

async function load(parts: Parts): Promise<void> {
  const full = (address: string) => new URL(address, parts.base).href;
  const wasm = unpacked(download(full(parts.interpreter)));
  const [stdlib, ...packages] = parts.archives.map(async (address) =>
    (await download(full(address))).arrayBuffer(),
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
  for (const content of contents) python.unpackArchive(content, "zip");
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
