import { describe, expect, it } from '@jest/globals';
import { modelInputOf, parsePreprocessing } from '../../src/media/embedding-input.js';
import { asPng } from '../support/pictures.js';

const parse = (config: object) => parsePreprocessing(JSON.stringify(config));
const square = (side: number) => ({ width: side, height: side });

describe("a model's preprocessing", () => {
  it.each([
    [
      'DINOv2',
      { size: { shortest_edge: 256 }, do_center_crop: true, crop_size: square(224) },
      { shortestEdge: 256 },
      224,
    ],
    ['CLIP, in the old spelling', { size: 224, do_center_crop: true, crop_size: 224 }, { shortestEdge: 224 }, 224],
    ['ViT, in the old spelling', { size: 224 }, square(224), 224],
    ['SigLIP', { size: square(256), do_center_crop: false, crop_size: 224 }, square(256), 256],
    ['ResNet', { size: 224, crop_pct: 0.875 }, { shortestEdge: 256 }, 224],
    ['a large ConvNeXt', { size: { shortest_edge: 384 }, crop_pct: 0.875 }, square(384), 384],
  ])('resizes and crops as %s does', (_, config, resize, side) => {
    expect(parse(config)).toMatchObject({ resize, input: square(side) });
  });

  it('names the field that it cannot follow', () => {
    expect(() => parse({ size: { longest_edge: 512 } })).toThrow('size: give a number');
    expect(() => parse({ size: 8, do_resize: false })).toThrow('do_resize');
  });

  /** Black, but for a middle third of one colour. */
  const striped = () =>
    asPng({
      width: 12,
      height: 4,
      channels: 3,
      data: Uint8Array.from({ length: 144 }, (_, i) => (Math.floor((i % 36) / 12) === 1 ? [255, 51, 0][i % 3] : 0)),
    });
  const planesOf = async (config: object) =>
    Array.from(await modelInputOf(await striped(), parse({ size: 4, crop_size: 4, ...config })), (value) =>
      Number(value.toFixed(4)),
    ).filter((_, i) => i % 16 === 0);

  it('keeps the centre, and scales each channel by its mean and deviation', async () => {
    expect(await planesOf({ image_mean: [0.5, 0.1, 0.5], image_std: [0.5, 0.2, 0.25] })).toEqual([1, 0.5, -2]);
  });

  it('can leave samples unscaled, and give blue first', async () => {
    expect(
      await planesOf({ do_rescale: false, do_normalize: false, image_mean: 9, do_flip_channel_order: true }),
    ).toEqual([0, 51, 255]);
  });
});
