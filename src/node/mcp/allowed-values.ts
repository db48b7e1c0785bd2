/* The SDK's validator says that a value is not among the allowed ones, and not which those are. */

interface Schema {
  readonly $ref?: string;
  readonly properties?: Readonly<Record<string, Schema | undefined>>;
  readonly items?: Schema;
  readonly enum?: readonly unknown[];
}

/** Adds the values to each such complaint whose place can be reached by `properties`, `items` and local references. */
export function withAllowedValues(message: string, schema: object): string {
  return message.replace(
    /\bdata((?:\/\S*)?) must be equal to one of the allowed values/g,
    (complaint, pointer: string) => {
      let part = followed(schema, schema);
      for (const key of keysOf(pointer))
        part = followed(part?.properties?.[key] ?? part?.items, schema);
      const values = part?.enum?.map((each) => JSON.stringify(each));
      return values ? `${complaint} (${values.join(", ")})` : complaint;
    },
  );
}

function followed(part: Schema | undefined, root: object): Schema | undefined {
  if (!part?.$ref?.startsWith("#/")) return part;
  let target: unknown = root;
  for (const key of keysOf(part.$ref))
    target = (target as Record<string, unknown> | undefined)?.[key];
  return target as Schema | undefined;
}

/** Of a JSON Pointer (RFC 6901). */
function keysOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((each) => each.replaceAll("~1", "/").replaceAll("~0", "~"));
}
