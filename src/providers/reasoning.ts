/** Some models think aloud whatever they are told, and leak one or both of the tags around it. */
export function finalAnswer(text: string): string {
  return text.split("</think>").at(-1)!.split("<think>")[0]!.trim();
}
