export interface Tensor {
  shape: number[];
  values: Float32Array;
}

export function tensor(shape: number[], fill = 0): Tensor {
  return { shape, values: new Float32Array(shape.reduce((a, b) => a * b)).fill(fill) };
}

/** The format: the header's length in 8 bytes, a JSON header, and then the raw values. */
export function toSafetensors(tensors: Record<string, Tensor>): Buffer {
  let offset = 0;
  const entries = Object.entries(tensors).map(([name, { shape, values }]) => {
    const start = offset;
    offset += values.byteLength;
    return [name, { dtype: "F32", shape, data_offsets: [start, offset] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(header.length));
  const data = Object.values(tensors).map(({ values }) => Buffer.from(values.buffer));
  return Buffer.concat([length, header, ...data]);
}
