#!/usr/bin/env node
// Builds the package's files, and first adds Rust's WebAssembly target if that is missing.
// Usage: node build.mjs [--studio] [--out FOLDER]
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";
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

const out = resolve(values.out ?? join(here, "dist"));
const wasm = join(out, "tilefall.wasm");
cpSync(join(here, "lib"), out, { recursive: true });
copyFileSync(join(targetFolder, TARGET, "wasm/tilefall_wasm.wasm"), wasm);
copyFileSync(join(root, "crates/solver/src/same/evaluation/weights/many-colors.bin"), join(out, "network.bin"));
console.error(`${wasm}: ${Math.ceil(gzipSync(readFileSync(wasm)).length / 1000)} kB gzipped`);
