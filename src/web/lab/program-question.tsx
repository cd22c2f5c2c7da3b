// A question whose answer is a Python program. The page cannot run it, so it is only written or pasted here.
import type { VNode } from "preact";
import type { NumberedQuestion } from "../../lab/course/lab.ts";
import { Editor } from "./editor.tsx";
import { download } from "./files.tsx";
import { withBox } from "./progress.ts";
import { QuestionCard } from "./question.tsx";
import type { WorkInPage } from "./use-work.ts";

interface Props {
  question: NumberedQuestion;
  file: { name: string; starter: string };
  work: WorkInPage;
}

export function ProgramQuestion({ question, file, work }: Props): VNode {
  const { last, typed } = work.progress.answers[question.name]!;
  const source = typed ?? (last || file.starter);
  // The starter, unchanged, is no answer.
  const edit = (text: string): void =>
    work.change((progress) =>
      withBox(
        progress,
        question.name,
        text.trim() === file.starter.trim() ? { last: "", typed: undefined } : { typed: text },
      ),
    );
  const isWritten = work.standingOf(question) === "written";
  return (
    <QuestionCard question={question} verdict={isWritten ? { status: "written" } : undefined}>
      <Editor label={file.name} language="python" source={source} onChange={edit} />
      <p class="actions">
        <button onClick={() => download(file.name, source)}>Download {file.name}</button>
        <span class="aside">If you work on it elsewhere, paste it back here.</span>
      </p>
    </QuestionCard>
  );
}
