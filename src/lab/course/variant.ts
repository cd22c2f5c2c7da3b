// A student's own scenarios. Short courtesies change the size of a message and not its meaning,
// so that a neighbour's token counts are of no use.
import { mentions } from "../../analysis/recall/match.ts";
import type { Scenario } from "../../core/scenario.ts";
import { writeScenario } from "../../report/formats/scenario-file.ts";
import type { Dice } from "./dice.ts";

export const SCENARIO_FILE = "scenario.yaml";
export const STEADY_FILE = "steady.yaml";

const NAMES = "Amara Bruno Chidi Dagny Emre Farah Goran Hana Ines Jamal Kenji Mei".split(" ");
const CITIES = "Accra Bergen Cusco Dundee Gdansk Izmir Lisbon Nairobi Osaka Perth".split(" ");

const ENDINGS = {
  system: [
    "Be polite.",
    "Use plain words.",
    "Keep a friendly tone.",
    "Be calm, clear and polite.",
    "Be patient, and use plain words.",
    "Stay on the subject, and be polite.",
    "Write for a reader who is in a hurry.",
    "Be friendly and patient, and keep to plain words.",
  ],
  user: [
    "",
    "Thanks.",
    "No rush.",
    "Thanks a lot.",
    "Thanks for your help.",
    "Many thanks, as ever.",
  ],
  reply: ["", "Good luck.", "Happy to help.", "I hope that helps.", "Just ask if you need more."],
};

export function renameRavi(ravi: Scenario, dice: Dice): Scenario {
  const renamed = JSON.stringify({ ...ravi, about: undefined })
    .replaceAll("Ravi", dice.pick("name", NAMES))
    .replaceAll("Hyderabad", dice.pick("city", CITIES));
  return JSON.parse(renamed);
}

/** Lengthens the system message and the first four exchanges, each by its own amount. */
export function varySizes(scenario: Scenario, dice: Dice): Scenario {
  const facts = scenario.turns.flatMap(({ recall = [] }) => recall.flat());
  const lengthen = (text: string, part: keyof typeof ENDINGS, at = 0): string => {
    const harmless = ENDINGS[part].filter((ending) => !mentions(ending, facts));
    return join(text, dice.pick(`${part} ${at}`, harmless));
  };
  return {
    ...scenario,
    system: scenario.system && lengthen(scenario.system, "system"),
    turns: scenario.turns.map((turn, at) =>
      at >= 4
        ? turn
        : {
            ...turn,
            user: lengthen(turn.user, "user", at),
            reply: turn.reply && lengthen(turn.reply, "reply", at),
          },
    ),
  };
}

/** Every turn gets the same endings, so that the sizes stay equal. */
export function varySteady(steady: Scenario, dice: Dice): Scenario {
  const [system, user, reply] = (["system", "user", "reply"] as const).map((part) =>
    dice.pick(`steady ${part}`, ENDINGS[part]),
  );
  return {
    ...steady,
    system: join(steady.system, system),
    turns: steady.turns.map((turn) => ({
      user: join(turn.user, user),
      reply: join(turn.reply!, reply),
    })),
  };
}

function join(text: string, ending: string | undefined): string {
  return ending ? `${text} ${ending}` : text;
}

export function scenarioText(scenario: Scenario): string {
  const comment =
    "# Your answers are marked against this conversation. To try changes, make a copy.\n";
  return comment + writeScenario({ ...scenario, about: undefined });
}
