// The steps of the site's build that need Node.js. JSON comes in on stdin and goes out on stdout.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
// Pyodide 314.0.8 lacks a guard that iPhones need (WebKit bug 293113): check before upgrading.
import { loadPyodide } from "pyodide";

const common = { bundle: true, minify: true, write: false, target: "es2022", charset: "utf8" };
const library = (path) => readFileSync(`node_modules/${path}`);
const base64 = (content) => Buffer.from(content).toString("base64");
const signs = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, step) => first + step));

const tasks = {
  // Every file's content in base64, by its name. Some hosts refuse to serve an .mjs as a script.
  async bundle() {
    const { info } = JSON.parse(library("pyodide/pyodide-lock.json"));
    const { outputFiles } = await build({
      ...common,
      entryPoints: ["main.ts", "editor.ts", "search.ts", "worker.ts", "style.css"].map(
        (name) => `src/${name}`,
      ),
      outdir: "assets",
      format: "esm",
      define: { LOCK_FILE: JSON.stringify({ info, packages: {} }) },
      loader: { ".woff2": "file", ".woff": "empty" },
    });
    return {
      ...Object.fromEntries(
        outputFiles.map((file) => [basename(file.path), base64(file.contents)]),
      ),
      "loader.js": base64(library("pyodide/pyodide.mjs")),
      "emscripten.js": base64(library("pyodide/pyodide.asm.mjs")),
    };
  },

  async serviceWorker({ kept, version }) {
    const define = { KEPT: JSON.stringify(kept), VERSION: JSON.stringify(version) };
    const built = await build({ ...common, entryPoints: ["src/sw.ts"], define });
    return built.outputFiles[0].text;
  },

  // A browser draws roots by itself, and takes a variable's letter from the italic alphabets.
  async mathsFont(used) {
    const { default: subsetFont } = await import("subset-font");
    const font = library("@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2");
    const implied = `√ℎ${signs(0x1d434, 0x1d467)}${signs(0x1d6e2, 0x1d71b)}`;
    return base64(await subsetFont(font, used + implied, { targetFormat: "woff2" }));
  },

  // The answer of rehearsal.py. The packages are zips in base64.
  async python({ packages, request }) {
    const python = await loadPyodide({ stdout: console.error });
    for (const zip of packages) {
      python.unpackArchive(new Uint8Array(Buffer.from(zip, "base64")), "zip");
    }
    const { answer } = python.pyimport("arshin.export.site.rehearsal");
    return JSON.parse(answer(JSON.stringify(request)));
  },
};

const result = await tasks[process.argv[2]](JSON.parse(readFileSync(0, "utf8")));
process.stdout.write(JSON.stringify(result));
