import { extensionOf } from '../model/file-names.js';

const DECODED = new Set('jpg jpeg jpe jfif png apng webp avif tif tiff gif bmp dib heic heif hif'.split(' '));

/** Many of these are TIFF files inside, whose thumbnail would be taken for the picture. */
const CAMERA_RAW = new Set('dng cr2 cr3 crw nef nrw arw sr2 srf orf rw2 raf pef srw 3fr iiq raw'.split(' '));

const MEDICAL = new Set('dcm dicom ima nii mha mhd nrrd'.split(' '));

/** Whether the name promises a kind of picture that can be decoded, so that failing to means damage. */
export function namesDecodedKind(path: string): boolean {
  return DECODED.has(extensionOf(path));
}

/** Why a file of this name is not even opened, if it is not. */
export function whyNotDecoded(path: string): string | undefined {
  const extension = extensionOf(path.replace(/\.gz$/i, ''));
  if (CAMERA_RAW.has(extension)) return 'camera raw files are not decoded';
  return MEDICAL.has(extension) ? 'DICOM and other medical formats are not decoded' : undefined;
}
