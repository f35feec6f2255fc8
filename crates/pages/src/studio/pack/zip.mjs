// Several files as one download. Nothing is compressed.
import { concatenate } from "../data/setfile.mjs";

const MOST_FILES = 0xffff;
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => [...Array(8)].reduce((crc) => (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0), byte));
const [VERSION, FIRST_DAY_OF_1980] = [10, 0x21];

/** @param {Uint8Array} bytes */
const crcOf = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), ~0);

/** @type {(...numbers: number[]) => number[]} */
const short = (...numbers) => numbers.flatMap((number) => [number & 0xff, (number >> 8) & 0xff]);
/** @type {(...numbers: number[]) => number[]} */
const long = (...numbers) => numbers.flatMap((number) => short(number, number >>> 16));

/** @param {[name: string, text: string][]} files With names in ASCII. */
export function zip(files) {
  if (files.length > MOST_FILES) throw new Error(`a zip holds at most ${MOST_FILES} files`);
  const [bodies, directory] = /** @type {Uint8Array[][]} */ ([[], []]);
  let offset = 0;
  for (const file of files) {
    const [name, bytes] = file.map((text) => new TextEncoder().encode(text));
    const facts = [...short(VERSION, 0, 0, 0, FIRST_DAY_OF_1980), ...long(crcOf(bytes), bytes.length, bytes.length), ...short(name.length, 0)];
    const header = Uint8Array.of(...long(0x04034b50), ...facts, ...name);
    bodies.push(header, bytes);
    directory.push(Uint8Array.of(...long(0x02014b50), ...short(VERSION), ...facts, ...short(0, 0, 0), ...long(0, offset), ...name));
    offset += header.length + bytes.length;
  }
  const listing = concatenate(directory);
  const end = Uint8Array.of(...long(0x06054b50), ...short(0, 0, files.length, files.length), ...long(listing.length, offset), ...short(0));
  return concatenate([...bodies, listing, end]);
}
