// Makes the choices in a student's copy of the lab from a hash of their id.
import { digestOf } from "../../core/hash.ts";
import { studentKey } from "./student.ts";

/**
 * The choices look random, but are the same on every machine. Each has a label of its own, so
 * adding one never changes another.
 */
export interface Dice {
  between(label: string, least: number, most: number): number;
  pick<Item>(label: string, items: readonly Item[]): Item;
  shuffle<Item>(label: string, items: readonly Item[]): Item[];
}

export function diceFor(student: string): Dice {
  const key = studentKey(student);
  const roll = (label: string): number =>
    new DataView(digestOf(`${key}\n${label}`).buffer).getUint32(0);
  return {
    between: (label, least, most) => least + (roll(label) % (most - least + 1)),
    pick: (label, items) => items[roll(label) % items.length]!,
    shuffle: (label, items) =>
      items
        .map((item, at) => ({ item, place: roll(`${label} ${at}`) }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
