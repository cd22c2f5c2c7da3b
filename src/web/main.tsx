// The page's script. It has no counting, trimming or formula of its own: the engine does all of that.
import "./no-eval.ts";
import type { PageData } from "../report/html/data.ts";
import { App } from "./app.tsx";
import { carriedData, mount } from "./mount.ts";
import style from "./page.css";
import { compared, opened } from "./shown.ts";

const data = carriedData<PageData>();
void compared(opened(data)).then((first) =>
  mount(<App first={first} isServed={!!data.isServed} />, style),
);
