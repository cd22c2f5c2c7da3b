// The page's script. It has no counting, trimming or formula of its own: the engine does all of that.
import "./no-eval.ts";
import { render } from "preact";
import type { PageData } from "../report/html/data.ts";
import { App } from "./app.tsx";
import style from "./page.css";
import { compared, opened } from "./shown.ts";

async function start(): Promise<void> {
  const data: PageData = JSON.parse(document.getElementById("data")!.textContent);
  const first = await compared(opened(data));
  const root = document.getElementById("app")!;
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  root.replaceChildren();
  render(<App first={first} isServed={!!data.isServed} />, root);
}

void start();
