import type { Message, Role } from "./message.ts";

/** Prompts, stored by how they start: two that open with the same messages share those branches. */
export class PromptTree<Value> {
  /** What is known of the prompt that ends here. */
  value: Value | undefined;
  readonly #branches: Partial<Record<Role, Map<string, PromptTree<Value>>>> = {};

  /** Adds a prompt. `shared` is how many of its leading messages an earlier prompt also had. */
  add(messages: readonly Message[]): {
    end: PromptTree<Value>;
    fork: PromptTree<Value>;
    shared: number;
  } {
    const path = { end: this as PromptTree<Value>, fork: this as PromptTree<Value>, shared: 0 };
    for (const { role, content } of messages) {
      const branches = (path.end.#branches[role] ??= new Map());
      const known = branches.get(content);
      if (known) {
        path.end = path.fork = known;
        path.shared++;
      } else branches.set(content, (path.end = new PromptTree()));
    }
    return path;
  }
}
