// The command that the package is compared with: TILEFALL, or else the one on PATH.
import { execFileSync } from "node:child_process";

export const tilefall = (words, input = "") =>
  execFileSync(process.env.TILEFALL ?? "tilefall", words.split(" "), { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

export const flags = (options) =>
  Object.entries(options).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`)).join(" ");
