import { join } from "node:path";
import { expect, test } from "vitest";
import { readRoster } from "../../src/lab/roster.ts";
import { scratch } from "../support/cli.ts";

function read(content: string | Uint8Array, column?: string, handedIn = ["AB1"]) {
  return readRoster(join(scratch({ roster: content }), "roster"), column, handedIn, () => {});
}

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Li, Zoë",4417,900001,ab1,A
"Wu, Sam",4418,900002,007,A
`;

test.each([
  ["a list", "ab1\n\n 007 \n"],
  ["a list with a heading", "Student ID\r\nab1\r\n007"],
  ["one line", "ab1, 007"],
  ["several columns of ids", CANVAS],
  ["semicolons", "Name;ID number;Mark\nLi, Zoë;ab1;1,5\nWu, Sam;007;2,5\n"],
  ["a title above", "Class list\n\nName,Username\nZoë,ab1\n,\nSam,007\n"],
  ["no headings", "Zoë,ab1\nSam,007\n"],
  [
    "tabs in UTF-16",
    Buffer.from('\uFEFF"Last Name"\t"Username"\n"Li"\t"ab1"\n"Wu"\t"007"\n', "utf16le"),
  ],
])("%s", (_name, content) => {
  expect(read(content)).toEqual(["ab1", "007"]);
});

test("a column can be named, in any language", () => {
  expect(read(CANVAS, "sis user id")).toEqual(["900001", "900002"]);
  expect(read("Nom;Matricule\nLi;ab1\n", "Matricule")).toEqual(["ab1"]);
});

test("what cannot be told is asked for", () => {
  expect(() => read(CANVAS, undefined, ["zz9"])).toThrow("--roster-column");
  expect(() => read(CANVAS, "Login")).toThrow('has no column "Login"');
  expect(() => read("\n")).toThrow("has no ids");
  expect(() => read('Name,ID\n"Li,ab1\nWu,007\n')).toThrow("is not valid CSV");
});
