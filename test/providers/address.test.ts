import { expect, test } from "vitest";
import { parseAddress } from "../../src/providers/address.ts";

test.each([
  ["0.0.0.0", "http://127.0.0.1:11434"],
  ["0.0.0.0:11500", "http://127.0.0.1:11500"],
  [":11434", "http://127.0.0.1:11434"],
  ["[::]:11434", "http://[::1]:11434"],
  ["::", "http://[::1]:11434"],
  ["::1", "http://[::1]:11434"],
  ["localhost", "http://localhost:11434"],
  ["localhost:80", "http://localhost"],
  ['"localhost:9"', "http://localhost:9"],
  [" 'localhost' ", "http://localhost:11434"],
  ["http://localhost:11434/", "http://localhost:11434"],
  ["http://lab.example", "http://lab.example"],
  ["https://lab.example/ollama/", "https://lab.example/ollama"],
])("%s means %s", (typed, url) => {
  expect(parseAddress(typed, "OLLAMA_HOST")).toEqual({ url, source: "OLLAMA_HOST" });
});

test("a login is kept apart from the address", () => {
  expect(parseAddress("https://ann:p%40ss+%C3%A9&50%@lab.example", "--host")).toMatchObject({
    url: "https://lab.example",
    login: { user: "ann", password: "p@ss+é&50%" },
  });
});

test.each([
  "ftp://lab.example",
  "lab.example:99999",
  "two words",
  "http://lab.example?key=secret",
  "http://ann:12/secret@lab.example",
  "http://ann:12#secret@lab.example",
])("%s is refused without being repeated", (typed) => {
  expect(() => parseAddress(typed, "--host")).toThrow(
    /^--host is not a server's address\. Write it like 127.0.0.1:11434 or https:..example.org\.$/,
  );
});
