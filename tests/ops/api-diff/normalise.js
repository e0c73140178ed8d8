// Writes a file's schemas in one form, since the diff tool takes two ways of saying the same thing
// for a change. Each step admits the same JSON as before.
const NULL = { type: "null" };
const isNull = (schema) => schema.type === "null";
const without = (schema, ...keys) =>
  Object.fromEntries(Object.entries(schema).filter(([key]) => !keys.includes(key)));
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

export function normalise({ openapi, info, security, paths, webhooks = {}, components }) {
  const named = components.schemas;
  const target = (reference) => named[reference.$ref.split("/").at(-1)];

  /** What a schema admits, as a list of schemas that each have one type and are no union. */
  function alternatives(schema) {
    // Beside a reference this stands for null. Elsewhere it is only a hint to generators.
    if (schema.$ref && schema["x-nullable"]) return [{ $ref: schema.$ref }, NULL];
    const types = schema.type && [schema.type].flat();
    if (schema.$ref && target(schema).properties) {
      // It stays a reference, which the tool compares only once.
      const nullable = [target(schema).type, types ?? "null"].every((t) => t.includes("null"));
      return [{ $ref: schema.$ref }, ...(nullable ? [NULL] : [])];
    }
    const members = schema.$ref ? [target(schema)] : (schema.oneOf ?? schema.anyOf);
    if (members) {
      // A union's `allOf` only repeats its members' fields. Its `type` may rule null out.
      const all = members.flatMap(alternatives);
      return types ? all.filter((member) => types.includes(member.type ?? "object")) : all;
    }
    if (schema.const === null) return [NULL];
    if (!types) return [plain(schema)];
    const admitsNull = !schema.enum || schema.enum.includes(null);
    return types.flatMap((type) =>
      type !== "null" ? [plain({ ...schema, type })] : admitsNull ? [NULL] : [],
    );
  }

  function plain(schema) {
    const result = without(schema, "title", "description", "examples", "default", "prefixItems");
    const parts = new Set(schema.prefixItems?.map((part) => JSON.stringify(part)));
    const isList = parts.size === 1 && schema.maxItems === schema.prefixItems.length;
    const items = isList ? schema.prefixItems[0] : schema.items;
    if (parts.size && !isList) result.prefixItems = schema.prefixItems;
    if (items) result.items = canonical(items);
    if (schema.enum) result.enum = schema.enum.filter((value) => value !== null);
    if (schema.properties) result.properties = mapValues(schema.properties, canonical);
    if (typeof schema.additionalProperties === "object") {
      result.additionalProperties = canonical(schema.additionalProperties);
    }
    // Two ways to say that any field may be there, which is so anyway.
    if (schema.additionalProperties === true) delete result.additionalProperties;
    if (JSON.stringify(schema.patternProperties) === '{"^":{}}') delete result.patternProperties;
    // These only choose a type in a generated client.
    if (["double", "int64"].includes(schema.format)) delete result.format;
    return without(result, "x-default", "x-enum-varnames", "x-nullable");
  }

  function canonical(schema) {
    const all = alternatives(schema);
    const hasNumber = all.some(({ type }) => type === "number");
    const kept = all.filter((one) => !isNull(one) && !(hasNumber && one.type === "integer"));
    const tagged = kept.length > 1 && kept.every(({ $ref, properties }) => $ref ?? properties);
    const members = [...(tagged ? [{ oneOf: kept }] : kept), ...(all.some(isNull) ? [NULL] : [])];
    const fallback = schema.default ?? schema["x-default"] ?? null;
    return {
      ...(members.length === 1 ? members[0] : { anyOf: members }),
      ...(fallback === null ? {} : { default: fallback }),
    };
  }

  function visit(value, key) {
    if (key === "schema") return canonical(value);
    if (Array.isArray(value)) return value.map((item) => visit(item));
    if (value === null || typeof value !== "object") return value;
    return mapValues(without(value, "example", "examples"), visit);
  }

  // A delivery is read as a reply is, so it is compared as one.
  const deliveries = Object.entries(webhooks).map(([type, { post }]) => [
    `/webhook/${type}`,
    { get: { responses: { 200: { description: type, content: post.requestBody.content } } } },
  ]);
  const objects = Object.entries(named).filter(([, schema]) => schema.properties);
  const schemas = mapValues(Object.fromEntries(objects), (one) => plain({ ...one, type: "object" }));
  return {
    openapi,
    info,
    security,
    paths: visit({ ...paths, ...Object.fromEntries(deliveries) }),
    components: { ...visit(without(components, "schemas", "examples")), schemas },
  };
}
