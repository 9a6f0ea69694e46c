// What tools and habits write into the names of files. Each function takes a stem, and says what it would mean:
// whether it does is for the pixels to show.

const ROBOFLOW_SUFFIX = /[._-]rf[._-](?:[\da-f]{32}|[\dA-Za-z]{20})$/;
const FORMER_EXTENSION = /[._](?:jpe?g|png|bmp|webp|tiff?|gif|heic|jfif)$/i;
const VIDEO_FRAME =
  /^(.+?)[._](?:mp4|mov|avi|mkv|webm|m4v|mpe?g|wmv|mts|flv)[ _.#-]+(?:(?:frame|f)[ _-]?)?(\d{1,15})$/i;
const VIDEO_TIME = /^(.+?)\.(?:mp4|mov|avi|mkv|webm|m4v)#t=(\d{1,9}(?:\.\d+)?)$/i;
const WORDED_FRAME = /^(?:(.*[^ _.-])[ _.-]+)?(?:frame|frm)[ _-]?(\d{1,15})$/i;
const COUNTER = /^(?:(.*[^ _.-])[_.-]+|(.*[^\d _.-]))?(\d{1,9})$/;
const NUMBERED_VIDEO =
  /(?:^|[ _.-])(?:[Rr]ec(?:ording)?|[Vv]id(?:eo)?|VID|[Cc]lip|[Ss]eq(?:uence)?|[Tt]ake)[ _-]?(?:\d+|[A-Z])$/;
const CAMERA_COUNTER = /^_?(?:img|dsc[nf]?|dscn|dji|gopr|p|pict|pxl|sam|cimg|imgp|mg)$/i;
const COMMON_WORD =
  /^(?:|im|images?|pics?|pictures?|photos?|frames?|videos?|out|output|file|sample|data|train|val|valid|test)$/i;

const AUGMENTATION =
  '(?:aug(?:mented|ment|mentation)?|[hv]?flip(?:ped)?(?:[_-]?(?:[hv]|lr|ud|horizontal|vertical))?|mirror(?:ed)?|' +
  'rot(?:ated?|ation)?|blur(?:red)?|nois[ey]|bright(?:ness|er|ened)?|dark(?:er|ened)|contrast|zoom(?:ed)?|' +
  'shear(?:ed)?|shift(?:ed)?|jitter(?:ed)?)';
const EDIT = '(?:crop(?:ped)?|resized?|scaled|edit(?:ed)?|copy|thumb(?:nail)?|gr[ae]y(?:scale)?)';
const VARIANT_SUFFIX = new RegExp(
  `[ _.-]{1,3}\\(?((${AUGMENTATION})|${EDIT})(?:[ _-]{0,2}\\(?\\d{1,4}(?:\\.\\d+)?(?:deg)?)?\\)?$`,
  'i',
);
const VARIANT_PREFIX = /^(?:(aug(?:mented)?|flipped|rotated|mirrored)[_-]|copy of )(?=.)/i;
const IPHONE_EDIT = /^(IMG_)E(\d{4})$/i;

const GRID_TILE =
  /^(.*[^ _-])(?:[_-]+((?:tile|patch)[_-]?\d+[_-]\d+|(?:(?:tile|patch)[_-])?(?:x[_=]?\d+[_-]y[_=]?\d+|y\d+[_-]x\d+|r(?:ow)?_?\d+[_-]?c(?:ol)?_?\d+))|__([\d.]+__\d+___\d+))$/i;
const NUMBERED_TILE = /^(.*[^ _-])[_-]+((?:tile|patch)[_-]?\d+)$/i;

/** The name that a picture was uploaded to Roboflow under: `a` for `a_png_jpg.rf.<hash>`. The hash means nothing. */
export function roboflowSource(stem: string): string | undefined {
  if (!ROBOFLOW_SUFFIX.test(stem)) return undefined;
  let source = stem;
  // An export that was uploaded again has all its suffixes twice.
  for (let longer = ''; longer !== source; ) {
    longer = source;
    source = source.replace(ROBOFLOW_SUFFIX, '').replace(FORMER_EXTENSION, '') || source;
  }
  return source;
}

export interface FrameName {
  /** Empty where the name is only a number. */
  recording: string;
  position: { frame: number } | { start: number };
  /**
   * `VIDEO`: it names a video (`a_mp4-12`, `video3_0012`). `FRAME`: it has the word (`hall_frame_12`).
   * `COUNTER`: it only ends in a number. `BARE`: nothing in it could tell one recording from another (`frame_12`).
   */
  evidence: 'VIDEO' | 'FRAME' | 'COUNTER' | 'BARE';
}

export function parseFrameName(stem: string): FrameName | undefined {
  const video = VIDEO_FRAME.exec(stem);
  if (video) return { recording: video[1]!, position: { frame: Number(video[2]) }, evidence: 'VIDEO' };
  const timed = VIDEO_TIME.exec(stem);
  if (timed) return { recording: timed[1]!, position: { start: Number(timed[2]) }, evidence: 'VIDEO' };
  const worded = WORDED_FRAME.exec(stem);
  const counted = worded ? undefined : COUNTER.exec(stem);
  const recording = worded?.[1] ?? counted?.[1] ?? counted?.[2] ?? '';
  // A camera's counter runs on from one photograph to the next.
  if (!worded && (!counted || CAMERA_COUNTER.test(recording))) return undefined;
  const position = { frame: Number(worded?.[2] ?? counted?.[3]) };
  if (COMMON_WORD.test(recording)) return { recording, position, evidence: 'BARE' };
  if (NUMBERED_VIDEO.test(recording) || (worded && isDistinctive(recording)))
    return { recording, position, evidence: 'VIDEO' };
  return { recording, position, evidence: worded ? 'FRAME' : 'COUNTER' };
}

export interface VariantName {
  original: string;
  /** As the name has it: `flip`, `rot90_blur`. */
  operation: string;
  /** Made for training, and not by a person editing a picture. */
  isAugmentation: boolean;
}

/** `a_flip`, `a_rot90_blur`, `aug_a`, `a - Copy (2)`, `IMG_E1234`. */
export function parseVariantName(stem: string): VariantName | undefined {
  const edit = IPHONE_EDIT.exec(stem);
  if (edit) return { original: edit[1]! + edit[2]!, operation: 'edit', isAugmentation: false };
  const prefix = VARIANT_PREFIX.exec(stem);
  let original = stem.slice(prefix?.[0].length);
  let isAugmentation = prefix?.[1] !== undefined;
  const operations = prefix ? [prefix[1] ?? 'copy'] : [];
  for (let suffix = VARIANT_SUFFIX.exec(original); suffix && suffix.index > 0; suffix = VARIANT_SUFFIX.exec(original)) {
    operations.unshift(suffix[0].replace(/^[ _.-]+/, ''));
    isAugmentation ||= suffix[2] !== undefined;
    original = original.slice(0, suffix.index);
  }
  if (operations.length === 0) return undefined;
  return {
    original: original.replace(FORMER_EXTENSION, '') || original,
    operation: operations.join('_').toLowerCase(),
    isAugmentation,
  };
}

export interface TileName {
  whole: string;
  region: string;
  /** It has two coordinates, or a numbered whole. `floor_tile_12` has neither. */
  isPlain: boolean;
}

/** `a_tile_3_4`, `a_x512_y256`, `a_r3_c4`, `a_patch_12`, and DOTA's `a__1024__0___824`. */
export function parseTileName(stem: string): TileName | undefined {
  const grid = GRID_TILE.exec(stem);
  const [, whole, region = grid?.[3]] = grid ?? NUMBERED_TILE.exec(stem) ?? [];
  if (whole === undefined || region === undefined) return undefined;
  const name = whole.replace(/[_-]+(tile|patch)$/i, '');
  if (COMMON_WORD.test(name) || /^(tile|patch)$/i.test(name)) return undefined;
  return { whole: name, region, isPlain: grid !== null || /\d/.test(name) };
}

/** Whether two unrelated files would hardly ever get this name: it holds a hash, a UUID, or a time to the second. */
export function isDistinctive(stem: string): boolean {
  const run = /[\da-f]{12,}/i.exec(stem.replace(/[ _.:T-]/g, ''))?.[0];
  // A padded counter is long too, but mostly zeros.
  return run !== undefined && /\d/.test(run) && !run.includes('00000');
}
