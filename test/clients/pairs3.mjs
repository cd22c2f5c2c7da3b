// A chat program that needs no package. It has Ravi's system text, and resends three exchanges.
import process from "node:process";
import { createInterface } from "node:readline";

const system = "You work on an IT help desk. Answer each question in two sentences.";
const history = [];
for await (const content of createInterface({ input: process.stdin })) {
  history.push({ role: "user", content });
  const messages = [{ role: "system", content: system }, ...history.slice(-7)];
  const body = JSON.stringify({ model: "m", messages, stream: false });
  const url = `${process.env.OLLAMA_HOST}/api/chat`;
  const response = await globalThis.fetch(url, { method: "POST", body });
  history.push((await response.json()).message);
}
