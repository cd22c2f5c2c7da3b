// A GGUF file names its pre-tokenizer: the rule that cuts text into pieces before they become tokens.
import { createReadStream, openAsBlob } from "node:fs";
import { writeFile } from "node:fs/promises";
import { buildGgufHeader, gguf, GGUFValueType } from "@huggingface/gguf";

/** Copies a GGUF file, changing only the name of its pre-tokenizer. */
export async function copyWithPreTokenizer(from: string, to: string, name: string): Promise<void> {
  const file = await gguf(from, { allowLocalFile: true, typedMetadata: true });
  const metadata = file.typedMetadata;
  metadata["tokenizer.ggml.pre"] = { type: GGUFValueType.STRING, value: name };
  const header = await buildGgufHeader(await openAsBlob(from), metadata, file);
  await writeFile(to, Buffer.from(await header.arrayBuffer()));
  await writeFile(to, createReadStream(from, { start: Number(file.tensorDataOffset) }), {
    flag: "a",
  });
}
