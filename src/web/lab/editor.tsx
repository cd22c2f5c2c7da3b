// A code editor. CodeMirror turns off the corrections with which a tablet would spoil code.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, Compartment } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--accent)" },
]);

const LANGUAGES = {
  javascript: [javascriptLanguage],
  python: [pythonLanguage, indentUnit.of("    ")],
};

/** Marks a change that the page made, so that it is not reported as the student's. */
const notTyped = Annotation.define<true>();
const failure = new Compartment();

interface Props {
  label: string;
  language: keyof typeof LANGUAGES;
  source: string;
  /** A line to mark, counted from 1. */
  failedAt?: number;
  onChange(source: string): void;
  onRun?(): void;
}

export function Editor(props: Props): VNode {
  const { label, language, source, failedAt } = props;
  const latest = useRef(props);
  latest.current = props;
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);

  useLayoutEffect(() => {
    // Tab is left to move the focus, so that nobody is trapped here. Lines indent by themselves.
    const keys = [
      { key: "Mod-Enter", run: () => (latest.current.onRun?.(), true) },
      ...defaultKeymap,
      ...historyKeymap,
    ];
    const view = (editor.current = new EditorView({
      parent: box.current!,
      doc: source,
      extensions: [
        [LANGUAGES[language], syntaxHighlighting(COLOURS), indentOnInput(), bracketMatching()],
        [lineNumbers(), history(), keymap.of(keys), failure.of([])],
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.inputHandler.of(withStraightQuotes),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(notTyped)))
            latest.current.onChange(state.doc.toString());
        }),
      ],
    }));
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current!;
    if (source !== view.state.doc.toString()) {
      const changes = { from: 0, to: view.state.doc.length, insert: source };
      view.dispatch({ changes, annotations: notTyped.of(true) });
    }
    const { doc } = view.state;
    const marked = failedAt ? [doc.line(Math.min(failedAt, doc.lines)).from] : [];
    const lines = marked.map((from) => Decoration.line({ class: "failed" }).range(from));
    view.dispatch({
      effects: failure.reconfigure(EditorView.decorations.of(Decoration.set(lines))),
    });
  }, [source, failedAt]);

  return <div class="editor" ref={box} />;
}

/** Some on-screen keyboards curl quotes and join hyphens, whatever the page asks. */
function withStraightQuotes(view: EditorView, from: number, to: number, typed: string): boolean {
  const insert = typed.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'").replace(/—/g, "--");
  if (insert === typed) return false;
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
  return true;
}
