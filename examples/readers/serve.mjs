// Runs a reader on the file that is named, or without one as repro's persistent reader.
import { createInterface } from "node:readline";

/** @param {(path: string) => void} read */
export async function serve(read) {
  if (process.argv.length > 2) return read(process.argv[2]);
  process.stdout.write("ready\n");
  for await (const path of createInterface({ input: process.stdin })) {
    let answer = "ok";
    try {
      read(path);
    } catch (error) {
      console.error(error);
      answer = "rejected";
    }
    process.stdout.write(`${answer} ${path}\n`);
  }
}
