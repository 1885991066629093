// Python's own thread. The first message says where Python is; the rest go to browser.py.
import type { loadPyodide } from "pyodide";

type Place = { base: string; folder: string; archives: string[] };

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

async function load({ base, folder, archives }: Place): Promise<void> {
  const indexURL = new URL(folder, base).href;
  const wasm = unpacked(download(`${indexURL}pyodide.asm.wasm.bin`));
  self.fetch = (input, options) =>
    String(input).endsWith(".wasm") ? wasm : plainFetch(input, options);
  const [stdLibURL, ...packages] = archives.map((archive) => new URL(archive, base).href);
  const started = import(`${indexURL}pyodide.mjs`).then((module) =>
    (module.loadPyodide as typeof loadPyodide)({ indexURL, stdLibURL, stdin: () => null }),
  );
  const zips = packages.map(async (address) => (await download(address)).arrayBuffer());
  const [python, contents] = await Promise.all([started, Promise.all(zips), wasm]);
  for (const content of contents) python.unpackArchive(content, "zip");
  answer = python.pyimport("arshin.export.site.browser").answer;
}

self.onmessage = async ({ data }) => {
  try {
    self.postMessage({ result: answer ? answer(data) : await load(data) });
  } catch (error) {
    self.postMessage({
      failure:
        String(error)
          .match(/^\w*Error.*/gm)
          ?.pop() ?? String(error),
    });
  }
};
// Pyodide only logs some failures to load, and would leave the page waiting.
self.onunhandledrejection = ({ reason }) => self.postMessage({ failure: String(reason) });
