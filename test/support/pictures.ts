import sharp, { type Sharp } from 'sharp';

/** Numbers from 0 to 1 that depend only on the seed. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export interface RawPicture {
  width: number;
  height: number;
  channels: 3;
  data: Uint8Array;
}

/** Stands in for a photograph: shaded discs of all sizes that hide each other, as things in a scene do. */
export function aPhoto(seed: number, width = 320, height = 240): RawPicture {
  const random = seeded(seed);
  const picture = { width, height, channels: 3 as const, data: new Uint8Array(width * height * 3).fill(128) };
  for (let i = 0; i < 700; i++) {
    const radius = (0.35 * Math.sqrt(width * height)) / (1 + i) ** 0.5;
    const colour = [0, 1, 2].map(() => 60 * random());
    const grey = 25 + 145 * random();
    paintDisc(
      picture,
      random() * width,
      random() * height,
      radius * (0.5 + random()),
      colour.map((tint) => tint + grey),
    );
  }
  return picture;
}

/** Paints a disc that is lit from the upper left. */
export function paintDisc({ width, height, data }: RawPicture, cx: number, cy: number, radius: number, rgb: number[]) {
  const { max, min, floor, sqrt } = Math;
  for (let y = max(0, floor(cy - radius)); y < min(height, cy + radius); y++) {
    const half = sqrt(max(0, radius * radius - (y - cy) ** 2));
    for (let x = max(0, floor(cx - half)), end = min(width, cx + half); x < end; x++) {
      const shade = (15 * (cx - x + cy - y)) / radius;
      for (let c = 0; c < 3; c++) data[(y * width + x) * 3 + c] = max(0, min(255, rgb[c]! + shade));
    }
  }
}

/** To edit and encode a picture. */
export function editing({ data, ...raw }: RawPicture): Sharp {
  return sharp(data, { raw });
}

export function asJpeg(picture: RawPicture, quality = 90) {
  return editing(picture).jpeg({ quality }).toBuffer();
}

export function asPng(picture: RawPicture) {
  return editing(picture).png({ compressionLevel: 1 }).toBuffer();
}

/** The pixels after an edit, as a JPEG of this quality would give them back. */
export async function edited(picture: RawPicture, edit: (image: Sharp) => Sharp, quality = 85): Promise<RawPicture> {
  const jpeg = await edit(editing(picture)).jpeg({ quality }).toBuffer();
  const { data, info } = await sharp(jpeg).toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, channels: 3, data };
}

/** A frame from a fixed camera: one background, with things at places that the seed chooses. */
export function aFrame(background: RawPicture, seed: number, things = 2): RawPicture {
  const random = seeded(seed);
  const frame = { ...background, data: background.data.slice() };
  for (let i = 0; i < things; i++) {
    const [x, y] = [0.1 + 0.8 * random(), 0.1 + 0.8 * random()];
    paintDisc(frame, x * frame.width, y * frame.height, frame.width / 28, i % 2 ? [10, 10, 10] : [250, 250, 250]);
  }
  return frame;
}

/** A white page of made-up letters, which needs no font. Every page has the same layout. `amend` redraws one letter. */
export function aPage(seed: number, amend = false): RawPicture {
  const [width, height, random] = [420, 560, seeded(seed)];
  const data = new Uint8Array(width * height * 3).fill(255);
  const fill = (left: number, top: number, across: number, down: number) => {
    for (let y = top; y < top + down; y++) data.fill(20, (y * width + left) * 3, (y * width + left + across) * 3);
  };
  fill(40, 30, 200, 24);
  fill(40, 70, 340, 3);
  for (let line = 0; line < 20; line++) {
    for (let letter = 0; letter < 34; letter++) {
      const [left, top] = [40 + letter * 10, 90 + line * 21];
      const isAmended = amend && line === 10 && letter === 17;
      const strokes = Math.floor(random() * 32) ^ (isAmended ? 2 : 0);
      if (random() < 0.18 && !(line === 10 && letter === 17)) continue;
      for (let bar = 0; bar < 3; bar++) if (strokes & (1 << bar)) fill(left, top + 5 * bar, 7, 2);
      for (let post = 0; post < 2; post++) if (strokes & (8 << post)) fill(left + 5 * post, top, 2, 12);
    }
  }
  return { width, height, channels: 3, data };
}

/** Four pictures squashed into the quarters of a square. */
export async function aMosaic(parts: RawPicture[], side = 400): Promise<RawPicture> {
  const half = side / 2;
  const panels = parts.map(async (part, i) => ({
    input: await editing(part).resize(half, half, { fit: 'fill' }).png().toBuffer(),
    left: (i % 2) * half,
    top: (i >> 1) * half,
  }));
  const placed = await Promise.all(panels);
  return edited(aPhoto(0, side, side), (image) => image.composite(placed));
}
