import sharp, { type Sharp } from 'sharp';

/** A decoded picture. */
export interface Canvas {
  data: Buffer;
  width: number;
  height: number;
}

/** Draws a number between two others. */
export type Draw = (least: number, most: number) => number;

export type Edit = (picture: Canvas, draw: Draw) => Promise<Canvas>;

export function opened({ data, width, height }: Canvas): Sharp {
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export async function rendered(image: Sharp): Promise<Canvas> {
  const { data, info } = await image.removeAlpha().toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

const { round } = Math;

function oneOf<Item>(draw: Draw, ...items: Item[]): Item {
  return items[Math.floor(draw(0, items.length))]!;
}

function by(change: (image: Sharp, draw: Draw, picture: Canvas) => Sharp): Edit {
  return (picture, draw) => rendered(change(opened(picture), draw, picture));
}

function inTurn(...edits: Edit[]): Edit {
  return async (picture, draw) => {
    let result = picture;
    for (const edit of edits) result = await edit(result, draw);
    return result;
  };
}

function bySample(curve: (draw: Draw) => (sample: number) => number): Edit {
  return async (picture, draw) => {
    const change = curve(draw);
    return { ...picture, data: Buffer.from(Uint8ClampedArray.from(picture.data, change).buffer) };
  };
}

function drawn(shapes: (draw: Draw, picture: Canvas) => string): Edit {
  return by((image, draw, picture) => {
    const svg = `<svg width="${picture.width}" height="${picture.height}">${shapes(draw, picture)}</svg>`;
    return image.composite([{ input: Buffer.from(svg) }]);
  });
}

function text(x: number, y: number, size: number, style: string, words: string): string {
  return `<text x="${x}" y="${y}" font-size="${size}" font-family="sans-serif" ${style}>${words}</text>`;
}

function crop(shares: (draw: Draw, picture: Canvas) => [number, number]): Edit {
  return by((image, draw, picture) => {
    const [across, down] = shares(draw, picture);
    const [width, height] = [round(picture.width * across), round(picture.height * down)];
    const [left, top] = [Math.floor(draw(0, picture.width - width)), Math.floor(draw(0, picture.height - height))];
    return image.extract({ left, top, width, height });
  });
}

/** Turns within the picture's own frame, which loses its corners and gains black ones. */
function turn(least: number, most: number): Edit {
  return async (picture, draw) => {
    const turned = await rendered(opened(picture).rotate(draw(least, most) * oneOf(draw, -1, 1)));
    const [width, height] = [Math.min(picture.width, turned.width), Math.min(picture.height, turned.height)];
    const [left, top] = [(turned.width - width) >> 1, (turned.height - height) >> 1];
    return rendered(opened(turned).extract({ left, top, width, height }));
  };
}

function shrink(least: number, most: number): Edit {
  return by((image, draw, { width }) => image.resize(round(width * draw(least, most))));
}

const recompress: Edit = async (picture, draw) => {
  const quality = round(draw(15, 50));
  return rendered(sharp(await opened(picture).jpeg({ quality }).toBuffer()));
};
const tone = by((image, draw) => image.linear(draw(0.6, 1.4), draw(-30, 30)));
const mirror = by((image, draw) => (draw(0, 1) < 0.75 ? image.flop() : image.flip()));
const stretch = by((image, draw) =>
  image.resize(...oneOf<[number, number]>(draw, [416, 416], [640, 360], [224, 224]), { fit: 'fill' }),
);
const slightCrop = crop((draw) => [draw(0.75, 0.95), draw(0.75, 0.95)]);

const screenshot = inTurn(
  by((image, draw, { width, height }) => {
    const [top, left, right] = [round(height * draw(0.1, 0.25)), round(width * draw(0.05, 0.3)), round(width * 0.08)];
    return image.extend({ top, left, right, bottom: round(height * 0.12), background: oneOf(draw, '#f4f4f4', '#222') });
  }),
  drawn(
    (_, { width, height }) =>
      `<rect width="${width}" height="${height * 0.06}" fill="#3b5998"/>` +
      text(10, height * 0.045, height * 0.035, 'fill="white"', 'File  Edit  View  Photos  Help') +
      text(20, height * 0.97, height * 0.035, 'fill="#888"', 'Like  Comment  Share'),
  ),
);

/** The kinds of edit that datasets contain, by name. */
export const EDITS: Record<string, Edit> = {
  recompress,
  shrink: shrink(0.4, 0.7),
  thumbnail: shrink(0.15, 0.3),
  grey: by((image) => image.modulate({ saturation: 0 })),
  tone,
  hue: by((image, draw) =>
    image.modulate({ hue: round(draw(10, 40)) * oneOf(draw, -1, 1), saturation: draw(0.6, 1.5) }),
  ),
  gamma: bySample((draw) => {
    const power = draw(1.3, 2) ** oneOf(draw, -1, 1);
    return (sample) => 255 * (sample / 255) ** power;
  }),
  blur: by((image, draw) => image.blur(draw(1, 3))),
  noise: bySample((draw) => {
    const spread = draw(8, 22);
    return (sample) => sample + spread * (draw(-1, 1) + draw(-1, 1) + draw(-1, 1));
  }),
  mirror,
  'quarter turn': by((image, draw) => image.rotate(oneOf(draw, 90, 180, 270))),
  stretch,
  letterbox: by((image, draw) =>
    image.resize(480, 480, { fit: 'contain', background: oneOf(draw, '#000', '#727272', '#fff') }),
  ),
  'slight crop': slightCrop,
  'deep crop': crop((draw) => [draw(0.5, 0.65), draw(0.5, 0.65)]),
  portrait: crop((draw, { width, height }) => [Math.min(0.8, (height / width) * draw(0.56, 0.8)), 1]),
  tilt: turn(1, 15),
  rotation: by((image, draw) => image.rotate(draw(15, 345))),
  shear: by((image, draw) => image.affine([1, draw(0.08, 0.25) * oneOf(draw, -1, 1), draw(-0.1, 0.1), 1])),
  watermark: drawn((draw, { width, height }) => {
    const style = `fill="white" font-weight="bold" opacity="${draw(0.3, 0.7)}"`;
    return text(width * draw(0.05, 0.3), height * draw(0.3, 0.9), width * draw(0.06, 0.12), style, '© stock photo');
  }),
  caption: drawn((draw, { width, height }) => {
    const bar = height * draw(0.1, 0.2);
    const top = oneOf(draw, 0, height - bar);
    const words = text(width * 0.05, top + bar * 0.7, bar * 0.5, 'fill="white"', 'Seen here last summer');
    return `<rect y="${top}" width="${width}" height="${bar}"/>${words}`;
  }),
  'cut-out': drawn((draw, { width, height }) => {
    const fill = oneOf(draw, '#000', '#808080');
    const box = (): string =>
      `<rect x="${width * draw(0, 0.8)}" y="${height * draw(0, 0.8)}" width="${width * draw(0.1, 0.25)}" height="${height * draw(0.1, 0.25)}" fill="${fill}"/>`;
    return Array.from({ length: oneOf(draw, 1, 2, 3) }, box).join('');
  }),
  screenshot,
  'tilt, stretch': inTurn(turn(3, 15), stretch),
  several: inTurn(slightCrop, mirror, tone, shrink(0.5, 0.8), recompress),
};

/** Four pictures around a centre, each squashed into its panel or cropped to fill it. */
export async function mosaicOf(pictures: readonly Canvas[], draw: Draw): Promise<Canvas> {
  const side = 640;
  const [x, y] = [round(side * draw(0.4, 0.6)), round(side * draw(0.4, 0.6))];
  const fit = oneOf(draw, 'fill', 'cover') as 'fill' | 'cover';
  const panels = pictures.map(async (picture, i) => {
    const [left, top] = [i & 1 ? x : 0, i & 2 ? y : 0];
    const panel = opened(picture).resize(i & 1 ? side - x : x, i & 2 ? side - y : y, { fit });
    return { input: await panel.png({ compressionLevel: 0 }).toBuffer(), left, top };
  });
  const ground = sharp({ create: { width: side, height: side, channels: 3, background: '#727272' } });
  return rendered(ground.composite(await Promise.all(panels)));
}
