// How both pages start: each reads the data in its own HTML, and replaces the plain view.
import { render } from "preact";
import type { VNode } from "preact";

export function carriedData<Data>(): Data {
  return JSON.parse(document.getElementById("data")!.textContent);
}

export function mount(app: VNode, style: string): void {
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  const root = document.getElementById("app")!;
  root.replaceChildren();
  render(app, root);
}
