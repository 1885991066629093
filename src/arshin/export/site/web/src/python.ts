// The page's side of Python, which runs in a worker and answers one request at a time.
import { unpacked } from "./files";
import { button, element, fullAddress, site } from "./page";

// Python stops a loop by itself after five seconds. This is for code that never comes back.
const PATIENCE_MS = 12_000;
const LONGEST_START_MS = 60_000;
const NOT_LOADED =
  "Python işə düşmədi. İnternet bağlantısını yoxlayın, başqa vərəqləri bağlayın və yenidən " +
  "cəhd edin. Dərsi Python olmadan da oxuya bilərsiniz.";
const STOPPED =
  "Bu xananın kodu bitmək bilmədi və dayandırıldı. Sonsuz dövr və ya çox böyük hesablama axtarın.";

/** The code that was asked for had to be stopped, or brought Python down. */
export class Stopped extends Error {}

let started: Promise<Worker> | undefined;
let queue: Promise<unknown> = Promise.resolve();
let isReady = false;

function reply(worker: Worker, patience?: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const timer = patience && setTimeout(() => reject(new Stopped(STOPPED)), patience);
    worker.onerror = () => reject(new Error(NOT_LOADED));
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      if ("failure" in data) reject(new Stopped(`Python dayandı: ${data.failure}`));
      else resolve(data.result);
    };
  });
}

function stop(worker: Worker): void {
  worker.terminate();
  started = undefined;
  isReady = false;
}

/** While the worker's thread starts Python, the page's fetches and unpacks the packages. */
async function launch(): Promise<Worker> {
  const { interpreter, stdlib, packages, review } = site.python;
  const { loader, emscripten } = site.scripts;
  // A name is there at once, while a first message would wait for the page to be laid out.
  const name = JSON.stringify([loader, emscripten, interpreter, stdlib].map(fullAddress));
  const worker = new Worker(site.scripts.worker, { type: "module", name });
  try {
    await reply(worker); // its own files have come, and the network is free
    const wanted = document.querySelector("#review") ? [...packages, review] : packages;
    const zips = await Promise.all(wanted.map(async (zip) => (await unpacked(zip)).arrayBuffer()));
    worker.postMessage(zips, zips);
    await reply(worker, LONGEST_START_MS);
  } catch {
    stop(worker);
    throw new Error(NOT_LOADED);
  }
  isReady = true;
  return worker;
}

/** Load Python, unless it is there or on its way. After a failure this tries again. */
export function start(): Promise<Worker> {
  started ??= launch();
  return started;
}

/** The answer of a function in browser.py. It fails with a sentence for the reader. */
export function ask<T>(call: string, given: object): Promise<T> {
  const asked = queue.then(async () => {
    const worker = await start();
    try {
      worker.postMessage(JSON.stringify({ call, ...given }));
      return JSON.parse(await reply(worker, PATIENCE_MS));
    } catch (error) {
      stop(worker);
      throw error;
    }
  });
  queue = asked.catch(() => {});
  return asked;
}

export const ready = () => isReady;

/** What stands in a box while it waits for Python. */
export function waiting(text: string): HTMLElement {
  const loading = `Python yüklənir… İlk dəfə ${site.python.megabytes} MB endirilir.`;
  return element("p", isReady ? text : loading, "waiting");
}

/** What stands in a box when Python has failed it. */
export function failure(error: unknown, retry: () => void): HTMLElement {
  const note = element("p", `${(error as Error).message} `, "failure");
  note.append(button("Yenidən cəhd et", retry, "link"));
  return note;
}
