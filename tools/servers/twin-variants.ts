import { Ollama } from "ollama";
import { TWIN } from "./twin.ts";

/** The twin under other families' prompt layouts. The tokenizer is still Llama 3's. */
export const TWIN_VARIANTS = {
  // Gemma 3 has no system role: the system text is a user turn of its own.
  "twin-gemma": {
    template: withSingleTokens(
      ["<start_of_turn>", "<end_of_turn>"],
      `{{ range .Messages }}<start_of_turn>` +
        `{{ if eq .Role "assistant" }}model{{ else }}user{{ end }}\n` +
        `{{ .Content }}<end_of_turn>\n{{ end }}<start_of_turn>model\n`,
    ),
  },
  // Mistral 0.3 puts the system text inside the last user message, and only a space before a reply.
  "twin-mistral": {
    template: withSingleTokens(
      ["[INST]", "[/INST]", "</s>"],
      `{{ range $at, $message := .Messages }}{{ if eq .Role "user" }}[INST] ` +
        `{{ if $.System }}{{ if eq 1 (len (slice $.Messages $at)) }}{{ $.System }}\n\n` +
        `{{ end }}{{ end }}{{ .Content }}[/INST]` +
        `{{ else if eq .Role "assistant" }} {{ .Content }}</s>{{ end }}{{ end }} `,
    ),
  },
  // Qwen 2.5 has a system block only when there is system text.
  "twin-qwen": {
    template: withSingleTokens(
      ["<|im_start|>", "<|im_end|>"],
      `{{ with .System }}<|im_start|>system\n{{ . }}<|im_end|>\n{{ end }}` +
        `{{ range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ .Role }}\n` +
        `{{ .Content }}<|im_end|>\n{{ end }}{{ end }}<|im_start|>assistant\n`,
    ),
  },
  // Phi-3 has the legacy form, which Ollama renders once for each exchange.
  "twin-phi": {
    template: withSingleTokens(
      ["<|system|>", "<|user|>", "<|assistant|>", "<|end|>"],
      optionalPhiBlock("system", ".System") +
        optionalPhiBlock("user", ".Prompt") +
        `<|assistant|>\n{{ .Response }}<|end|>\n`,
    ),
  },
  // Ollama adds this text unless the request opens with a system message.
  "twin-builtin-system": { system: "You are a stand-in model with instructions of its own." },
};

/** Needs the twin to be on the server already. */
export async function addTwinVariants(server: { url: string }): Promise<void> {
  const ollama = new Ollama({ host: server.url });
  for (const [model, changes] of Object.entries(TWIN_VARIANTS)) {
    await ollama.create({ model, from: TWIN, ...changes });
  }
}

function optionalPhiBlock(role: string, field: string): string {
  return `{{ if ${field} }}<|${role}|>\n{{ ${field} }}<|end|>\n{{ end }}`;
}

/**
 * A family's own tokenizer reads each marker as one token. Llama 3's would split it and merge the
 * pieces with the message, so its spare special tokens stand in.
 */
function withSingleTokens(markers: string[], template: string): string {
  return markers.reduce(
    (text, marker, index) => text.replaceAll(marker, `<|reserved_special_token_${index}|>`),
    template,
  );
}
