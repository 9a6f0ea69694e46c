import type { KernelEnum } from 'sharp';
import { z } from 'zod';
import { decodePicture } from './decode-picture.js';
import { sharp } from './sharp.js';

const side = z.int().min(1).max(4_096);
const box = z.object({ width: side, height: side });
const perChannel = z.union([z.number().transform((value) => [value, value, value]), z.array(z.number()).length(3)]);

/** What a Hugging Face `preprocessor_config.json` says of pictures. */
const CONFIG = z.object({
  do_resize: z.literal(true, 'only models that resize their input are supported').nullish(),
  size: z.union([side, box, z.object({ shortest_edge: side })], 'give a number, width and height, or shortest_edge'),
  resample: z.int().nullish(),
  do_center_crop: z.boolean().nullish(),
  crop_size: z.union([side, box]).nullish(),
  crop_pct: z.number().gt(0).max(1).nullish(),
  do_rescale: z.boolean().nullish(),
  rescale_factor: z.number().nullish(),
  do_normalize: z.boolean().nullish(),
  image_mean: perChannel.nullish(),
  image_std: perChannel.nullish(),
  do_flip_channel_order: z.boolean().nullish(),
});

/** By Pillow's number for the filter. */
const KERNELS: (keyof KernelEnum)[] = ['nearest', 'lanczos3', 'linear', 'cubic'];
/** From this size a model with `crop_pct` (ConvNeXt, ResNet) takes the whole picture, squashed. */
const SQUASHED_FROM = 384;
/** Large pictures are first decoded to this many times the input's size, which is much quicker and looks the same. */
const DECODED_OVERSIZE = 4;

type Box = z.infer<typeof box>;

/** How a picture becomes a model's input: resized, cropped at the centre to `input`, then scaled per channel. */
export interface Preprocessing {
  resize: Box | { shortestEdge: number };
  input: Box;
  kernel: keyof KernelEnum;
  /** For each channel of the input: `sample[source] * scale + offset`. */
  channels: { source: number; scale: number; offset: number }[];
}

/** Throws an `Error` that names the fields at fault. */
export function parsePreprocessing(json: string): Preprocessing {
  const { data: config, error } = CONFIG.safeParse(JSON.parse(json));
  if (!config) throw new Error(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
  const scale = config.do_rescale === false ? 1 : (config.rescale_factor ?? 1 / 255);
  const channels = (config.do_flip_channel_order ? [2, 1, 0] : [0, 1, 2]).map((source) => {
    const mean = config.do_normalize === false ? 0 : (config.image_mean?.[source] ?? 0);
    const deviation = config.do_normalize === false ? 1 : (config.image_std?.[source] ?? 1);
    return { source, scale: scale / deviation, offset: -mean / deviation };
  });
  return { ...geometryOf(config), kernel: KERNELS[config.resample ?? 2] ?? 'cubic', channels };
}

function geometryOf(config: z.infer<typeof CONFIG>): Pick<Preprocessing, 'resize' | 'input'> {
  const { size, crop_size: cropSize, crop_pct: cropShare } = config;
  const asBox = (each: number | Box): Box => (typeof each === 'number' ? { width: each, height: each } : each);
  const crop = cropSize && config.do_center_crop !== false ? asBox(cropSize) : undefined;
  if (typeof size === 'object' && 'width' in size) return { resize: size, input: crop ?? size };
  const edge = typeof size === 'number' ? size : size.shortest_edge;
  const isSquashed = cropShare ? edge >= SQUASHED_FROM : typeof size === 'number' && !crop;
  return {
    resize: isSquashed ? asBox(edge) : { shortestEdge: Math.floor(edge / (cropShare ?? 1)) },
    input: crop ?? asBox(edge),
  };
}

/** A picture file as the model wants it: one plane after another. Throws the decoder's error. */
export async function modelInputOf(
  bytes: Buffer,
  { resize, input, kernel, channels }: Preprocessing,
): Promise<Float32Array> {
  const { pixels } = await decodePicture(bytes, {
    longestSide: DECODED_OVERSIZE * Math.max(input.width, input.height),
  });
  const zoomOf = (axis: keyof Box): number =>
    'shortestEdge' in resize
      ? resize.shortestEdge / Math.min(pixels.width, pixels.height)
      : resize[axis] / pixels[axis];
  // Cropped before it is resized, or a thin strip would be enlarged to millions of pixels first.
  const kept = (axis: keyof Box): number => Math.max(1, Math.min(pixels[axis], Math.round(input[axis] / zoomOf(axis))));
  const [width, height] = [kept('width'), kept('height')];
  const samples = await sharp(pixels.data, { raw: { width: pixels.width, height: pixels.height, channels: 3 } })
    .extract({ left: (pixels.width - width) >> 1, top: (pixels.height - height) >> 1, width, height })
    .resize(input.width, input.height, { fit: 'fill', kernel })
    .raw()
    .toBuffer();
  const area = input.width * input.height;
  const planes = new Float32Array(samples.length);
  for (const [plane, { source, scale, offset }] of channels.entries()) {
    for (let i = 0; i < area; i++) planes[plane * area + i] = samples[3 * i + source]! * scale + offset;
  }
  return planes;
}
