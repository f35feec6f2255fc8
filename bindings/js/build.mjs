#!/usr/bin/env node
// Builds the package's files, and first installs what is missing: Rust's WebAssembly target, and Binaryen.
// Usage: node build.mjs [--studio] [--out FOLDER]
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { WEIGHTS } from "./lib/binary.js";
import { numbered, split, withoutSearches } from "./tools/split.mjs";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";
const BINARYEN = "132.0.0";
const here = fileURLToPath(new URL(".", import.meta.url));
const root = resolve(here, "../..");
const targetFolder = resolve(process.env.CARGO_TARGET_DIR ?? join(root, "target"));
const { values } = parseArgs({ options: { studio: { type: "boolean" }, out: { type: "string" } } });

/**
 * Its output goes to standard error, since `npm pack` prints the archive's name on the other.
 * @param {string} program
 * @param {string[]} words
 */
const succeeds = (program, words, env = process.env) =>
  spawnSync(program, words, { cwd: root, env, stdio: ["ignore", 2, 2] }).status === 0;

/** @param {string} option */
const askRust = (option) => execFileSync("rustc", ["--print", option], { cwd: root, encoding: "utf8" }).trim();

/** @param {string} sysroot */
const hasTarget = (sysroot) => existsSync(join(sysroot, "lib/rustlib", TARGET));

/** The PATH on which Rust has the target. */
function findRust() {
  const conda = join(root, "target/tools/rust");
  if (hasTarget(askRust("sysroot")) || (!hasTarget(conda) && succeeds("rustup", ["target", "add", TARGET]))) {
    return process.env.PATH;
  }
  const packages = ["rust", `rust-std-${TARGET}`, `rust-std-${askRust("host-tuple")}`].map((it) => `${it}=${CONDA_RUST}`);
  const create = ["create", "-y", "-q", "-p", conda, "-c", "conda-forge", "--no-deps", ...packages];
  if (!hasTarget(conda) && !["micromamba", "mamba", "conda"].some((program) => succeeds(program, create))) {
    throw new Error(`neither rustup nor conda could add the target ${TARGET}`);
  }
  return join(conda, "bin") + delimiter + process.env.PATH;
}

const flags = [
  "-Ctarget-feature=+simd128",
  // Messages of panics name source files, and must not name whoever built them.
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
];
const build = ["build", "--locked", "-p", "tilefall-wasm", "--profile", "wasm", "--target", TARGET, "--target-dir", targetFolder];
const env = { ...process.env, PATH: findRust(), CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
if (!succeeds("cargo", values.studio ? [...build, "--features", "studio"] : build, env)) process.exit(1);

const tools = join(root, "target/tools/binaryen");
const wasmOpt = join(tools, "node_modules/binaryen/bin/wasm-opt");
// npm runs this script with its own settings in the environment, which another npm must not inherit.
const plain = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_config_(dry_run|json|global|omit)$/.test(name)));
if (!existsSync(wasmOpt) && !succeeds("npm", ["install", "--silent", "--prefix", tools, `binaryen@${BINARYEN}`], plain)) process.exit(1);

/**
 * @param {Uint8Array} module
 * @param {string[]} passes
 */
function binaryen(module, ...passes) {
  const features = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "multivalue", "reference-types"];
  const file = join(targetFolder, TARGET, "wasm/draft.wasm");
  writeFileSync(file, module);
  const words = [wasmOpt, file, "--debuginfo", ...features.map((it) => `--enable-${it}`), ...passes, "-o", file];
  if (!succeeds(process.execPath, words)) process.exit(1);
  return readFileSync(file);
}

const built = readFileSync(join(targetFolder, TARGET, "wasm/tilefall_wasm.wasm"));
// Binaryen's other passes take half a minute, and leave code that compresses no better.
const tidying = ["--dae", "--vacuum", "--remove-unused-module-elements", "--remove-unused-names", "--remove-unused-brs", "--merge-blocks", "--reorder-locals"];
const whole = binaryen(numbered(built), ...tidying, "--reorder-functions-by-name");
const rest = binaryen(withoutSearches(whole), "--remove-unused-module-elements");

const out = resolve(values.out ?? join(here, "dist"));
const weights = WEIGHTS.map((name) => readFileSync(join(root, "crates/solver/src/same/evaluation/weights", name)));
const { core, network } = split(whole, rest, weights);
cpSync(join(here, "lib"), out, { recursive: true });
for (const [name, bytes] of Object.entries({ "tilefall.wasm": core, "network.bin": network })) {
  writeFileSync(join(out, name), bytes);
  console.error(`${join(out, name)}: ${Math.ceil(gzipSync(bytes).length / 1000)} kB gzipped`);
}
