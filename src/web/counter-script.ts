// Offers the tokenizer to the page. It is a script of its own, because it is twice the size of the
// rest, and only a run that it counted needs it. It is set up when it is first asked for.
window.loadCounter = () => import("../providers/scripted.ts");

declare global {
  interface Window {
    loadCounter?(): Promise<typeof import("../providers/scripted.ts")>;
  }
}

export {};
