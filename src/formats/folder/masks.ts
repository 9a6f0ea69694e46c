import { extensionOf, folderOf, nameOf, stemOf } from '../../model/file-names.js';
import { isClassName, partitionInName } from './layout.js';

const MASK_WORD = '(?:masks?|labels?|annotations?|annot|segmentations?|segs?|gt|ground[ _-]?truths?|trimaps?)';
const MASK_FOLDER = new RegExp(`(?<=^|[/ _-])${MASK_WORD}(?=/|$)`, 'gi');
const PICTURE_FOLDER = /(?<=^|[/ _-])(?:images?|imgs?|jpegimages|rgb|photos?|inputs?)(?=\/|$)/gi;
const MASK_SUFFIX = new RegExp(`[ _.-]${MASK_WORD}(?:[_-]\\d)?$`, 'i');
const LOSSLESS = new Set(['png', 'bmp', 'gif', 'tif', 'tiff', 'pgm', 'pbm']);

/**
 * Tells masks from the pictures that they annotate. A mask is named as one, by its folder or its suffix, and has a
 * picture of its own: `masks/a.png` beside `images/a.jpg`, or `a_mask.png` beside `a.jpg`. So a class called "mask"
 * stays a class.
 */
export function separateMasks(paths: string[]): { media: string[]; masks: { path: string; of: string }[] } {
  const suspects = new Set(paths.filter(isNamedAsMask));
  if (suspects.size === 0) return { media: paths, masks: [] };
  const pictures = new Map(paths.filter((path) => !suspects.has(path)).map((path) => [subjectOf(path), path]));
  const masks = [...suspects].flatMap((path) => {
    const of = pictures.get(subjectOf(path));
    return of === undefined || isClassBeside(path, of) ? [] : [{ path, of }];
  });
  const maskPaths = new Set(masks.map((mask) => mask.path));
  return { media: paths.filter((path) => !maskPaths.has(path)), masks };
}

/** `face_mask/` beside `face/` is another class whose pictures are numbered alike. `train_mask/` is not. */
function isClassBeside(suspect: string, picture: string): boolean {
  const [folder, name] = [folderOf(picture), nameOf(folderOf(picture))];
  const isSibling = folderOf(suspect).replace(/[ _-]mask$/i, '') === folder && folderOf(suspect) !== folder;
  return isSibling && name.search(PICTURE_FOLDER) < 0 && isClassName(name) && partitionInName(name) === undefined;
}

function isNamedAsMask(path: string): boolean {
  const lossless = LOSSLESS.has(extensionOf(path));
  if (lossless && MASK_SUFFIX.test(stemOf(path))) return true;
  const folder = folderOf(path);
  // JPEGs in `with_mask/` are photographs of people; those in `masks/` are masks, badly saved.
  return lossless ? folder.search(MASK_FOLDER) >= 0 : /(^|\/)(masks|ground[ _-]?truth)(\/|$)/i.test(folder);
}

/** The path without the words that differ between a picture and its mask. */
function subjectOf(path: string): string {
  const folder = folderOf(path).replace(MASK_FOLDER, '').replace(PICTURE_FOLDER, '');
  return [...folder.split(/[/ _-]+/).filter(Boolean), stemOf(path).replace(MASK_SUFFIX, '')].join('/');
}
