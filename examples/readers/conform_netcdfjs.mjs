// netcdfjs, for `repro conform --format netcdf3`.
import { readFileSync } from "node:fs";
import { NetCDFReader } from "netcdfjs";
import { adapt, attempt, bytesOf, listed, spell } from "./spelling.mjs";

/** @param {{name: string, value: unknown}[]} list */
const attributes = (list) =>
  Object.fromEntries(list.map(({ name, value }) => [name, listed(value).map(spell)]));

/** It leaves out a character that is zero. @param {string} text */
const letters = (text) => (text === "" ? [""] : [...text].map(bytesOf));

/** @param {NetCDFReader} file */
function describeFile(file) {
  const axes = (file.dimensions ?? []).map(({ name, size }) => [
    name,
    size || file.recordDimension.length,
  ]);
  const objects = {
    "/": { dimensions: Object.fromEntries(axes), attributes: attributes(file.globalAttributes) },
  };
  for (const variable of file.variables ?? []) {
    const spelled = variable.type === "char" ? letters : spell;
    objects[`/${variable.name}`] = {
      axes: variable.dimensions.map((id) => axes[id][0]),
      shape: variable.dimensions.map((id) => axes[id][1]),
      values: attempt(() => file.getDataVariable(variable), (all) => all.flat().flatMap(spelled)),
      attributes: attributes(variable.attributes),
    };
  }
  return objects;
}

await adapt("netcdfjs", (path) =>
  attempt(() => new NetCDFReader(readFileSync(path)), describeFile),
);
