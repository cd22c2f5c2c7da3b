// A proxy often logs a body as the text that it passed on: { "request_body": "{\"messages\": …}" }.
import { isFields, parsed } from "./fields.ts";
import type { Fields } from "./fields.ts";
import { isStrictJson } from "./loose-json.ts";

const BODY_KEYS = ["request", "request_body", "response", "response_body", "body"];

/** A copy in which each body that is the text of a JSON object is that object. */
export function withBodiesRead(line: Fields): Fields {
  const read = { ...line };
  for (const key of BODY_KEYS) {
    const body = line[key];
    if (isFields(body)) read[key] = withBodiesRead(body);
    else if (typeof body === "string" && /^\s*\{/.test(body) && isStrictJson(body)) {
      read[key] = parsed(body);
    }
  }
  return read;
}
