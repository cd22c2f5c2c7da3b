// Judges the requests that a student's mode made. Only their text is trusted: each is counted again.
import { unmentioned } from "../../analysis/recall/sent.ts";
import { nameOf } from "../../analysis/recall/verdict.ts";
import { sameMessage } from "../../core/message.ts";
import type { Exchange, Message } from "../../core/message.ts";
import type { Scenario } from "../../core/scenario.ts";
import { scriptedModel, scriptedSize } from "../../providers/scripted.ts";
import type { ScriptedPlay } from "./scripted-play.ts";
import type { ModeJudge } from "./question.ts";

export interface BudgetTask extends Pick<ScriptedPlay, "stored" | "exchanges"> {
  scenario: Scenario;
  budgetTokens: number;
}

interface JudgedTurn {
  sent: Message[];
  stored: Message[];
  exchanges: Exchange[];
  tokens: number;
  recall: string[][];
}

/** Says how a turn breaks the rule, or gives false if it keeps it. */
type BudgetRule = (turn: JudgedTurn, task: BudgetTask) => string | false;

const sendsFactsWithinBudget: BudgetRule = ({ sent, stored, tokens, recall }, task) => {
  const { system } = task.scenario;
  if (!sameMessage(sent.at(-1), stored.at(-1))) return "does not end with the new message";
  if (system && !(sent[0]?.role === "system" && sent[0].content.includes(system))) {
    return "does not start with the system text";
  }
  if (tokens > task.budgetTokens)
    return `has ${tokens} tokens, over the ${task.budgetTokens} allowed`;
  const [missing] = unmentioned(recall, sent);
  return missing !== undefined && `does not send ${nameOf(missing)}`;
};

const keepsTheThread: BudgetRule = ({ sent, stored, exchanges }) => {
  let from = 0;
  for (const item of sent.filter((item) => stored.some((other) => sameMessage(item, other)))) {
    from = stored.findIndex((other, at) => at >= from && sameMessage(item, other)) + 1;
    if (from === 0) return "sends messages out of order, or twice";
  }
  const isDropped = newestDropped(sent, exchanges) === exchanges.at(-1);
  return exchanges.length > 0 && isDropped && "leaves out some of the exchange just before it";
};

const wastesNoRoom: BudgetRule = ({ sent, exchanges, tokens }, { budgetTokens }) => {
  const dropped = newestDropped(sent, exchanges);
  if (!dropped) return false;
  const size = dropped.reduce((sum, item) => sum + scriptedSize(item), 0);
  const spare = budgetTokens - tokens;
  return size <= spare && `drops an exchange of ${size} tokens, with ${spare} to spare`;
};

/** The newest exchange whose messages were not all sent, one straight after another. */
function newestDropped(sent: Message[], exchanges: Exchange[]): Exchange | undefined {
  const isSent = (exchange: Exchange): boolean =>
    sent.some((_, from) => exchange.every((item, at) => sameMessage(item, sent[from + at])));
  return exchanges.findLast((exchange) => !isSent(exchange));
}

/**
 * Judges for the three goals. The marker counts a goal only if those before it are met, since a
 * mode that sends everything would otherwise meet the last two.
 */
export function budgetGoals(task: BudgetTask): [ModeJudge, ModeJudge, ModeJudge] {
  const judge =
    (rule: BudgetRule): ModeJudge =>
    async (requests) => {
      const { chat } = scriptedModel(Infinity);
      for (const [at, stored] of task.stored.entries()) {
        const sent = requests[at];
        if (!sent) return `Turn ${at + 1} has no request.`;
        // No token is this long, and counting a huge forged message would hold up the class.
        const characters = sent.reduce((sum, { content }) => sum + content.length + 1, 0);
        if (characters > 200 * task.budgetTokens) return `Turn ${at + 1} is far over the budget.`;

        const tokens = (await chat({ messages: sent, maxTokens: null })).promptTokens!;
        const recall = task.scenario.turns[at]?.recall ?? [];
        const fault = rule({ sent, stored, exchanges: task.exchanges[at]!, tokens, recall }, task);
        if (fault) return `Turn ${at + 1} ${fault}.`;
      }
      return undefined;
    };
  return [judge(sendsFactsWithinBudget), judge(keepsTheThread), judge(wastesNoRoom)];
}
