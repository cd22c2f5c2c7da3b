/** LiteLLM writes the provider in front of the model's name: "ollama_chat/qwen2.5:3b". */
export function suggestBareName(model: string): string | undefined {
  const [, prefix, name] =
    /^(ollama_chat|ollama|openai|hosted_vllm|anthropic)\/(.+)/.exec(model) ?? [];
  if (!prefix) return undefined;
  const provider = prefix.replace("_chat", "").replace("hosted_vllm", "openai");
  return `That is LiteLLM's spelling: try --provider ${provider} --model ${name}`;
}

/** Ollama ignores case, and takes a name with no tag to mean ":latest". */
export function isSameModelName(a: string, b: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/:latest$/, "");
  return plain(a) === plain(b);
}
