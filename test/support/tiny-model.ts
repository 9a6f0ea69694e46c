import onnxProto from 'onnx-proto';

const { ModelProto, TensorProto, AttributeProto } = onnxProto.onnx;
const SIDE = 16;

const tensor = (name: string, dims: number[]) => ({
  name,
  type: {
    tensorType: { elemType: TensorProto.DataType.FLOAT, shape: { dim: dims.map((dimValue) => ({ dimValue })) } },
  },
});
const ints = (name: string, values: number[]) => ({ name, type: AttributeProto.AttributeType.INTS, ints: values });

/** The files of a model whose vector is the picture at 8 by 8 pixels, laid out as on Hugging Face. */
export function tinyModelFiles(config: object = {}) {
  const graph = {
    name: 'tiny',
    input: [tensor('pixel_values', [1, 3, SIDE, SIDE])],
    output: [tensor('pooler_output', [1, (3 * SIDE * SIDE) / 4])],
    node: [
      {
        opType: 'AveragePool',
        input: ['pixel_values'],
        output: ['small'],
        attribute: [ints('kernel_shape', [2, 2]), ints('strides', [2, 2])],
      },
      { opType: 'Flatten', input: ['small'], output: ['pooler_output'] },
    ],
  };
  return {
    'onnx/model.onnx': ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 13 }], graph }).finish(),
    'preprocessor_config.json': JSON.stringify({ size: SIDE, image_mean: 0.5, image_std: 0.5, ...config }),
  };
}
