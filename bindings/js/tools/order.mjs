// gzip finds repeats only within 32 kB, so it gains 7% when functions with like code stand together.

const WINDOW = 24_000;
const PHRASE = 8;

/** @param {Uint8Array} body */
function phrasesOf(body) {
  const hash = (/** @type {number} */ at) => body.subarray(at, at + PHRASE).reduce((sum, byte) => Math.imul(sum, 1_000_003) ^ byte, 0);
  return new Set(Array.from({ length: Math.max(0, body.length - PHRASE) }, (_, at) => hash(at)));
}

/**
 * The bodies' numbers. Each is the one that has most in common with those just before it.
 * @param {Uint8Array[]} bodies
 */
export function likeAfterLike(bodies) {
  /** @type {Map<number, { users: number[], inWindow: number }>} */
  const known = new Map();
  const phrases = bodies.map((body, number) =>
    Array.from(phrasesOf(body), (hash) => {
      const phrase = known.get(hash) ?? { users: /** @type {number[]} */ ([]), inWindow: 0 };
      known.set(hash, phrase);
      phrase.users.push(number);
      return phrase;
    }),
  );
  const [shared, left, order] = [bodies.map(() => 0), new Set(bodies.keys()), /** @type {number[]} */ ([])];
  let [oldest, bytes] = [0, 0];
  /** @type {(number: number, change: 1 | -1) => void} */
  const slide = (number, change) => {
    bytes += change * bodies[number].length;
    for (const phrase of phrases[number]) {
      const wasIn = phrase.inWindow > 0;
      phrase.inWindow += change;
      // A common phrase will be near wherever a body goes.
      if (wasIn !== phrase.inWindow > 0) for (const user of phrase.users) shared[user] += change / Math.sqrt(phrase.users.length);
    }
  };
  const share = (/** @type {number} */ number) => shared[number] / (bodies[number].length + 50);
  while (left.size > 0) {
    const next = [...left].reduce((best, number) => (share(number) > share(best) ? number : best));
    left.delete(next);
    order.push(next);
    slide(next, 1);
    while (bytes > WINDOW && oldest < order.length - 1) slide(order[oldest++], -1);
  }
  return order;
}
