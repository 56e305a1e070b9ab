// h5wasm, for `repro conform --format hdf5`.
import { Dataset, Datatype, File, ready } from "h5wasm/node";
import { adapt, attempt, bytesOf, listed, spell } from "./spelling.mjs";

const { H5T_class_t: classes, activate_throwing_error_handler: throwErrors } = await ready;

/** @param {File} file @param {import("h5wasm").Metadata} type @param {any} value */
function element(file, type, value) {
  if (type.compound_type) {
    const pairs = type.compound_type.members.map((member, index) => [
      member.name,
      element(file, member, value[index]),
    ]);
    return { fields: Object.fromEntries(pairs) };
  }
  if (typeof value === "string" && type.cset === 0) return bytesOf(value);
  if (type.type !== classes.H5T_REFERENCE.value) return spell(value);
  const [reference] = listed(value);
  return { reference: reference.ref_data.some(Boolean) ? file.dereference(reference).path : null };
}

/** @param {File} file @param {Dataset | import("h5wasm").Attribute} owner */
function values(file, owner) {
  return attempt(() => owner.value, (found) => {
    const { metadata: type, shape } = owner;
    if (shape === null) return [];
    if (type.type === classes.H5T_OPAQUE.value) {
      const digits = Buffer.from(found).toString("hex").match(RegExp(`.{${2 * type.size}}`, "g"));
      return (digits ?? []).map((bytes) => ({ bytes }));
    }
    const all = type.array_type ? found.flat(shape.length - 1) : listed(found);
    return (shape.length === 0 ? [found] : all).map((value) => element(file, type, value));
  });
}

/** @param {File} file @param {any} item @param {Record<string, object>} objects */
function walk(file, item, objects) {
  const pairs = Object.entries(item.attrs).map(([name, one]) => [name, values(file, one)]);
  const found = (objects[item.path] = { attributes: Object.fromEntries(pairs) });
  if (item instanceof Dataset) {
    Object.assign(found, { shape: item.shape, values: values(file, item) });
    return objects;
  }
  for (const member of item.values()) {
    if (!(member instanceof Datatype)) walk(file, member, objects);
  }
  return objects;
}

throwErrors();
await adapt("h5wasm", (path) =>
  attempt(() => new File(path, "r"), (file) => {
    try {
      return walk(file, file, {});
    } finally {
      file.close();
    }
  }),
);
