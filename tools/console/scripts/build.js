// Generates the protocol's types and bundles the console. Usage: node scripts/build.js FOLDER
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const home = fileURLToPath(new URL("..", import.meta.url));

function generateTypes() {
  const protos = resolve(home, "../../proto");
  const generated = join(home, "generated");
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated);
  execFileSync("protoc", [
    `--plugin=${join(home, "node_modules/.bin/protoc-gen-es")}`,
    `--proto_path=${protos}`,
    `--es_out=target=ts:${generated}`,
    ...readdirSync(join(protos, "yonder/v1")).map((name) => `yonder/v1/${name}`),
  ]);
}

/** @param {string} folder */
async function bundle(folder) {
  const assets = join(folder, "assets");
  rmSync(assets, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: home,
    entryPoints: { console: "src/main.tsx" },
    outdir: assets,
    entryNames: "[name]-[hash]",
    loader: { ".woff2": "file", ".svg": "file" },
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    sourcemap: true,
    legalComments: "linked",
    metafile: true,
    logLevel: "warning",
  });
  // The page names each file without its hash.
  let page = readFileSync(join(home, "src/index.html"), "utf8");
  for (const hashed of Object.keys(metafile.outputs).map((path) => basename(path))) {
    page = page.replace(`"assets/${hashed.replace(/-\w+\./, ".")}"`, `"assets/${hashed}"`);
  }
  writeFileSync(join(folder, "index.html"), page);
}

const folder = process.argv[2];
if (folder === undefined) throw new Error("usage: node scripts/build.js FOLDER");
generateTypes();
await bundle(resolve(folder));
