// Runs the TypeScript that is for Node, which cannot read it by itself before version 22.
//
//   node scripts/run.js test [SUITE...]     "unit", or a file of tests/browser, such as "play"
//   node scripts/run.js SCRIPT [ARGUMENT...]
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/**
 * @param {string} source
 * @param {string[]} options
 */
function passes(source, options = []) {
  const outfile = `compiled/${source.replaceAll("/", "-")}.js`;
  buildSync({
    entryPoints: [source],
    outfile,
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "node",
    sourcemap: "inline",
  });
  const command = ["--enable-source-maps", "--test-reporter=spec", outfile, ...options];
  return spawnSync(process.execPath, command, { stdio: "inherit" }).status === 0;
}

/** @param {string} folder */
function testsIn(folder) {
  return readdirSync(`tests/${folder}`).map((name) => `tests/${folder}/${name}`);
}

/** @param {string[]} suites */
function testsPass(suites) {
  const all = ["unit", ...testsIn("browser").map((file) => basename(file, ".test.ts"))];
  const files = (suites.length > 0 ? suites : all).flatMap((suite) =>
    suite === "unit" ? testsIn("unit") : `tests/browser/${suite}.test.ts`,
  );
  return files.map((file) => passes(file)).every(Boolean);
}

const [script, ...options] = process.argv.slice(2);
if (script === undefined) throw new Error("usage: node scripts/run.js test|SCRIPT [ARGUMENT...]");
process.exitCode = (
  script === "test" ? testsPass(options) : passes(`scripts/${script}.ts`, options)
)
  ? 0
  : 1;
