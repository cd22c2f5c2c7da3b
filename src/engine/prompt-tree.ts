import { textWithName } from "../core/message.ts";
import type { Message, Role } from "../core/message.ts";

/** Keeps a value for each prompt. Prompts that open alike share branches, so no text is held twice. */
export class PromptTree<Value> {
  /** What is known of the prompt that ends here. */
  value: Value | undefined;
  readonly #branches: Partial<Record<Role, Map<string, PromptTree<Value>>>> = {};

  /** The place where these messages end, which is made if it is not there yet. */
  placeOf(messages: readonly Message[]): PromptTree<Value> {
    return messages.reduce((place: PromptTree<Value>, sent) => {
      const branches = (place.#branches[sent.role] ??= new Map());
      const text = textWithName(sent);
      return branches.get(text) ?? branches.set(text, new PromptTree()).get(text);
    }, this);
  }
}
