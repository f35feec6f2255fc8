// The package's `play` behind the engine protocol, for `tilefall fuzz`.
import { createInterface } from "node:readline";
import { init, play } from "tilefall";

await init();
let total = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply = play({ ...request, total: request.ply ? total : 0 }, request.move);
  total = reply.total ?? 0;
  console.log(JSON.stringify(reply));
}
