import type { Message, Role } from "./message.ts";

/** Prompts, stored by how they start: two that open with the same messages share those branches. */
export class PromptTree<Value> {
  /** What is known of the prompt that ends here. */
  value: Value | undefined;
  readonly #branches: Partial<Record<Role, Map<string, PromptTree<Value>>>> = {};

  add(messages: readonly Message[]): Path<Value> {
    const path: Path<Value> = { end: this, fork: this, shared: 0 };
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

/** The way that a prompt took through the tree. */
interface Path<Value> {
  end: PromptTree<Value>;
  /** Where it left the earlier prompts, and how many of its messages came before that. */
  fork: PromptTree<Value>;
  shared: number;
}
