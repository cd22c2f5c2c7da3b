import { tensor, type Tensor } from "./safetensors.ts";

const WIDTH = 64;
const VOCABULARY = 128_256;

export const TWIN_CONFIG = {
  architectures: ["LlamaForCausalLM"],
  vocab_size: VOCABULARY,
  hidden_size: WIDTH,
  intermediate_size: WIDTH,
  num_hidden_layers: 1,
  num_attention_heads: 1,
  num_key_value_heads: 1,
  max_position_embeddings: 131_072,
  rms_norm_eps: 1e-5,
  rope_theta: 500_000,
};

/**
 * Weights that answer any prompt with the given tokens, which must all differ. Random weights
 * would write broken UTF-8 and loop.
 *
 * The one layer is all zeros, so each token depends only on the one before it. The reply's nth
 * token is embedded on axis n, and every other token on axis 0. Axis n then selects token n + 1.
 */
export function twinWeights(replyTokens: number[]): Record<string, Tensor> {
  const embedding = tensor([VOCABULARY, WIDTH]);
  for (let token = 0; token < VOCABULARY; token++) {
    embedding.values[token * WIDTH + replyTokens.indexOf(token) + 1] = 1;
  }
  const output = tensor([VOCABULARY, WIDTH]);
  // The norm makes this a logit of 64, which no usual temperature or repeat penalty overturns.
  replyTokens.forEach((token, axis) => (output.values[token * WIDTH + axis] = 8));

  const zeros = tensor([WIDTH, WIDTH]);
  const ones = tensor([WIDTH], 1);
  return {
    "model.embed_tokens.weight": embedding,
    "model.layers.0.input_layernorm.weight": ones,
    "model.layers.0.self_attn.q_proj.weight": zeros,
    "model.layers.0.self_attn.k_proj.weight": zeros,
    "model.layers.0.self_attn.v_proj.weight": zeros,
    "model.layers.0.self_attn.o_proj.weight": zeros,
    "model.layers.0.post_attention_layernorm.weight": ones,
    "model.layers.0.mlp.gate_proj.weight": zeros,
    "model.layers.0.mlp.up_proj.weight": zeros,
    "model.layers.0.mlp.down_proj.weight": zeros,
    "model.norm.weight": ones,
    "lm_head.weight": output,
  };
}
