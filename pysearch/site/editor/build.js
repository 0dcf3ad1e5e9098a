// Bundle exports.js, and gather the licence of each package that goes into it.

import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const read = (path) => readFileSync(path, "utf8");
const { metafile } = buildSync({
  entryPoints: ["exports.js"],
  outfile: "../web/vendor/codemirror.js",
  banner: { js: "/*! CodeMirror 6, under the MIT licence: see codemirror.LICENSE.txt */" },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(read(`${folder}/package.json`));
  return `${name} ${version}\n\n${read(`${folder}/LICENSE`)}`;
});
writeFileSync("../web/vendor/codemirror.LICENSE.txt", licences.join("\n\n"));
