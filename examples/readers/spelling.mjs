// What the JavaScript adapters for `repro conform` share.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { serve } from "./serve.mjs";

/** One element. What has no spelling stays as it is. @param {unknown} value */
export function spell(value) {
  if (Object.is(value, -0)) return { number: "-0" };
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
    return { number: String(value) };
  }
  return isList(value) ? Array.from(value, spell) : (value ?? null);
}

/** For the text of a reader that gives one character for each byte. @param {string} text */
export const bytesOf = (text) => ({ bytes: Buffer.from(text, "latin1").toString("hex") });

/** @param {unknown} value */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** For the readers that give a single element without a list. @param {unknown} values */
export const listed = (values) => (isList(values) ? Array.from(values) : [values]);

/**
 * Only an error of the reader, in `read`, makes something unsupported.
 * @param {() => any} read
 * @param {(found: any) => any} then
 */
export function attempt(read, then) {
  let found;
  try {
    found = read();
  } catch (error) {
    return { unsupported: String(error) };
  }
  return then(found);
}

/**
 * @param {string} name of the reader's package
 * @param {(path: string) => object} describe
 */
export function adapt(name, describe) {
  const folders = createRequire(import.meta.url).resolve.paths(name);
  const manifest = folders.map((folder) => `${folder}/${name}/package.json`).find(existsSync);
  const reader = `${name} ${JSON.parse(readFileSync(manifest)).version}`;
  console.log = console.error; // Some readers print their warnings.
  return serve((path) => {
    const objects = describe(path);
    const whole = "unsupported" in objects ? objects : { objects };
    process.stdout.write(`${JSON.stringify({ reader, ...whole })}\n`);
  });
}
