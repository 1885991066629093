// The steps of the site's build that need Node.js. JSON comes in on stdin and goes out on stdout.
import { readFileSync } from "node:fs";
import { parse } from "node:path";
import { build } from "esbuild";
import katex from "katex";
import { loadPyodide } from "pyodide";

const common = { bundle: true, minify: true, target: "es2022", charset: "utf8" };

const tasks = {
  async bundle(outdir) {
    const entryPoints = ["src/main.ts", "src/worker.ts", "src/style.css"];
    const { metafile } = await build({
      ...common,
      entryPoints,
      outdir,
      format: "esm",
      splitting: true,
      metafile: true,
      entryNames: "[name]-[hash]",
      loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
    });
    const made = Object.entries(metafile.outputs).filter(([, { entryPoint }]) =>
      entryPoints.includes(entryPoint),
    );
    return Object.fromEntries(
      made.map(([path, { entryPoint }]) => [parse(entryPoint).name, parse(path).base]),
    );
  },

  async serviceWorker({ kept, version }) {
    const define = { KEPT: JSON.stringify(kept), VERSION: JSON.stringify(version) };
    const built = await build({ ...common, entryPoints: ["src/sw.ts"], write: false, define });
    return built.outputFiles[0].text;
  },

  // The archives are the standard library, numpy and the package, in base64.
  async precompile(archives) {
    const python = await loadPyodide();
    const contents = archives.map((archive) => new Uint8Array(Buffer.from(archive, "base64")));
    for (const content of contents.slice(1)) python.unpackArchive(content, "zip");
    const { precompile } = python.pyimport("arshin.export.site.precompile");
    return contents.map((content) => {
      python.FS.writeFile("archive.zip", content);
      precompile("archive.zip");
      return Buffer.from(python.FS.readFile("archive.zip")).toString("base64");
    });
  },

  typeset: (formulas) =>
    formulas.map(([tex, displayMode]) => katex.renderToString(tex, { displayMode, strict: false })),
};

const result = await tasks[process.argv[2]](JSON.parse(readFileSync(0, "utf8")));
process.stdout.write(JSON.stringify(result));
