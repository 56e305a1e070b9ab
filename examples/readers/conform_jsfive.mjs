// jsfive, for `repro conform --format hdf5`.
import { readFileSync } from "node:fs";
import { Dataset, File } from "jsfive";
import { adapt, attempt, bytesOf, listed, spell } from "./spelling.mjs";

/** @param {unknown} values */
const spelled = (values) => listed(values).map(spell);

/** @param {Dataset} dataset */
function valuesOf(dataset) {
  const [kind, , characters] = listed(dataset.dtype);
  return kind === "VLEN_STRING" && characters === 0 ? dataset.value.map(bytesOf) : dataset.value;
}

/**
 * @param {() => Dataset | import("jsfive").Group} open
 * @param {string} path
 * @param {Record<string, object>} objects
 */
function walk(open, path, objects) {
  const read = () => {
    const item = open();
    return [item, item.attrs, ...(item instanceof Dataset ? [item.shape, valuesOf(item)] : [])];
  };
  objects[path] = attempt(read, ([item, attrs, shape, values]) => {
    const pairs = Object.entries(attrs).map(([name, value]) => [name, spelled(value)]);
    const attributes = Object.fromEntries(pairs);
    if (item instanceof Dataset) return { shape, values: spelled(values), attributes };
    for (const name of item.keys) {
      walk(() => item.get(name), `${path === "/" ? "" : path}/${name}`, objects);
    }
    return { attributes };
  });
  return objects;
}

await adapt("jsfive", (path) =>
  walk(() => new File(new Uint8Array(readFileSync(path)).buffer), "/", {}),
);
