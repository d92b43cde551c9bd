// Builds the playground in `site/`, and with `--serve` serves it on this machine.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** No search runs in these, so they are optimised for size. */
const SMALL_CRATES = [
  "grundy",
  "grundy-inputs",
  "grundy-logic",
  "grundy-normal",
  "grundy-playground",
  "grundy-prove",
  "grundy-report",
  "grundy-stress",
  "grundy-symbolic",
];
const here = fileURLToPath(new URL(".", import.meta.url));
const site = join(here, "site");

const cargo = ["--locked", "--manifest-path", join(here, "engine/Cargo.toml")];
const small = SMALL_CRATES.map((name) => `--config=profile.release.package.${name}.opt-level="z"`);
// The interpreter and the search call across crates for every move, and a call costs more here than in machine code.
const whole = ["--config=profile.release.lto=true", "--config=profile.release.codegen-units=1"];
const compile = ["rustc", "--release", "--target", TARGET, ...whole, ...small, ...cargo, "--", "-Cstrip=symbols"];
execFileSync("cargo", compile, { stdio: "inherit" });
const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1", ...cargo], { encoding: "utf8" });
const built = join(JSON.parse(metadata).target_directory, TARGET, "release/grundy_playground.wasm");
mkdirSync(site, { recursive: true });
copyFileSync(built, join(site, "engine.wasm"));

const bundle = await context({
  absWorkingDir: here,
  entryPoints: ["src/index.html", "src/main.js", "src/worker.js", "src/style.css"],
  loader: { ".html": "copy" },
  outdir: site,
  bundle: true,
  format: "esm",
  minify: true,
});
await bundle.rebuild();
if (process.argv.includes("--serve")) {
  const { port } = await bundle.serve({ host: "127.0.0.1", servedir: site });
  console.log(`The playground is at http://127.0.0.1:${port}/`);
} else {
  await bundle.dispose();
}
