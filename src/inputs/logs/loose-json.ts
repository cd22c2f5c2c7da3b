// JSON that a person typed may have a trailing comma or a missing quote, which YAML can still read.
import { parseDocument, visit } from "yaml";
import { UsageError } from "../../core/errors.ts";
import { parseYaml, unfenced } from "../yaml-file.ts";

/** Strict JSON needs no second try, and YAML's reader is slow on a long file. */
export function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Throws a UsageError if the text could not be read whole. */
export function parseLooseJson(text: string, file: string): unknown {
  // This checks the limits and YAML's traps. Its value is not used, since it has numbers as text.
  parseYaml(text, file);
  const document = parseDocument(unfenced(text), { uniqueKeys: false });
  visit(document, {
    // In { "content": Well, no }, YAML takes "no" for a key that has no value.
    Pair(_key, { value }) {
      if (value === null) throw new UsageError(`${file} has a text that needs quotes.`);
    },
  });
  return document.toJS();
}
