// A script of its own, since the tokenizer is twice the size of the rest of the page, and only a run
// that it counted can use it. It is set up the first time that it is asked for.
window.loadCounter = () => import("../providers/scripted.ts");

declare global {
  interface Window {
    loadCounter?(): Promise<typeof import("../providers/scripted.ts")>;
  }
}

export {};
