import { extensionOf } from '../../model/file-names.js';

const PICTURES =
  'jpg jpeg jpe jfif pjpeg mpo png apng gif webp avif heic heif tif tiff bmp dib svg ico tga psd jp2 j2k jpx jxl ' +
  'ppm pgm pbm pnm pfm exr hdr pcx';
const CAMERA_RAW = 'dng cr2 cr3 crw nef nrw arw srf sr2 orf rw2 raf pef srw x3f 3fr iiq raw';
const MEDICAL = 'dcm dicom ima nii nrrd mha mhd svs ndpi fits';
const VIDEOS = 'mp4 m4v mov avi mkv webm mpg mpeg wmv flv 3gp mts m2ts ogv mxf y4m h264';

const TYPES = new Map<string, 'IMAGE' | 'VIDEO'>([
  ...`${PICTURES} ${CAMERA_RAW} ${MEDICAL}`.split(' ').map((extension) => [extension, 'IMAGE'] as const),
  ...VIDEOS.split(' ').map((extension) => [extension, 'VIDEO'] as const),
]);

/** What a file holds, by its extension. Kinds that cannot be decoded count too: the scan lists them as unchecked. */
export function mediaTypeOf(path: string): 'IMAGE' | 'VIDEO' | undefined {
  return TYPES.get(extensionOf(path)) ?? (/\.nii\.gz$/i.test(path) ? 'IMAGE' : undefined);
}
