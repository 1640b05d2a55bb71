// An act's form holds text. This turns it into a request, by the request's own descriptor.
import { fromJson, ScalarType } from "@bufbuild/protobuf";
import type {
  DescField,
  DescMessage,
  JsonObject,
  JsonValue,
  MessageShape,
} from "@bufbuild/protobuf";

/** By the names that the proto gives its fields. */
export type Texts = Record<string, string | undefined>;

function split(text: string, separator: string | RegExp): string[] {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
}

/** A small message is its fields in order: "potion: 3". A point may leave its height out. */
function messageFrom(schema: DescMessage, text: string): JsonObject {
  const parts = split(text, /[,:]/);
  if (schema.name === "Vec3" && parts.length === 2) parts.splice(1, 0, "0");
  if (parts.length !== schema.fields.length) {
    throw new Error(`'${text}' should give ${schema.fields.map(({ name }) => name).join(", ")}`);
  }
  return Object.fromEntries(schema.fields.map(({ name }, at) => [name, parts[at] ?? ""]));
}

function valueFrom(field: DescField, text: string): JsonValue {
  if (field.fieldKind === "message") return messageFrom(field.message, text);
  if (field.fieldKind === "list") {
    return split(text, ";").map((part) =>
      field.message ? messageFrom(field.message, part) : part,
    );
  }
  return field.scalar === ScalarType.BOOL ? text === "true" : text;
}

/** Empty texts are left out. Throws an Error that names the field which makes no sense. */
export function requestFrom<Schema extends DescMessage>(
  schema: Schema,
  texts: Texts,
): MessageShape<Schema> {
  const json: JsonObject = {};
  for (const field of schema.fields) {
    const text = texts[field.name]?.trim();
    if (!text) continue;
    json[field.name] = valueFrom(field, text);
    try {
      fromJson(schema, json);
    } catch {
      throw new Error(`'${text}' will not do for ${field.name}`);
    }
  }
  return fromJson(schema, json);
}
