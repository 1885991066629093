// Python's own thread. Its name says where Python is. The first message brings the packages, and
// the rest go to browser.py.
import type { loadPyodide, PyodideInterface } from "pyodide";
import { download, unpacked } from "./files";

declare const LOCK_FILE: NonNullable<Parameters<typeof loadPyodide>[0]>["lockFileContents"];

const ZIP_ENTRY = 0x04034b50;
let answer: ((request: string) => string) | undefined;

/** Fails when WebAssembly does. Pyodide only logs that, and would leave the page waiting. */
function failedStart(): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      instance.catch(reject);
      return instance;
    };
  });
}

async function start(addresses: string[]): Promise<PyodideInterface> {
  const [loader, emscripten, interpreter, library] = addresses;
  const scripts = Promise.all([import(loader), import(emscripten)]);
  const wasm = unpacked(interpreter);
  const stdlib = download(library).then((response) => response.arrayBuffer());
  stdlib.then(() => self.postMessage({ result: "" }));
  // Pyodide asks for its two files by their usual names, and gets those that are on their way.
  self.fetch = async (input) =>
    String(input).endsWith(".wasm") ? wasm : new Response(await stdlib);
  const [pyodide, module] = await scripts;
  return (pyodide.loadPyodide as typeof loadPyodide)({
    indexURL: self.location.href,
    createPyodideModule: module.default,
    lockFileContents: LOCK_FILE,
    stdin: () => null,
  });
}

const started = Promise.race([failedStart(), start(JSON.parse(self.name))]);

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

async function load(packages: ArrayBuffer[]): Promise<void> {
  const python = await started;
  for (const zip of packages) install(python, zip);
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
