// The script of lab.html. The steps, the marker and the submission are those of the terminal's lab.
import "../no-eval.ts";
import "../counter-script.ts";
import type { LabPageData } from "../../lab/course/page-data.ts";
import { carriedData, mount } from "../mount.ts";
import explorerStyle from "../page.css";
import { App } from "./app.tsx";
import labStyle from "./lab.css";

mount(<App data={carriedData<LabPageData>()} />, explorerStyle + labStyle);
