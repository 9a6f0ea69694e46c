import type { JsonObject } from './json.js';

// These are stored in catalogs as JSON: add fields, but never rename or reinterpret one.

/** A file's bytes, one character each, so that it is written back exactly whatever its encoding. */
export type Verbatim = string;

/** A file that belongs to a picture's annotations, such as a mask. Like the picture, it stays in the dataset. */
export interface Companion {
  path: string;
  sha256: string;
}

export interface YoloHeader {
  /** By class number. */
  names: string[];
  /** The rest of `data.yaml`, without its paths. */
  settings: JsonObject;
}

export interface YoloRecord {
  /** Left out for a background picture that has no label file. */
  file?: Verbatim;
}

export interface VocRecord {
  xml?: Verbatim;
  /** By their folder, such as `SegmentationClass`. */
  masks?: Record<string, Companion>;
  /** By class, the picture's flag in that class's list: 1 present, -1 absent, 0 only difficult objects. */
  flags?: Record<string, number>;
}

/** One COCO file without its pictures and annotations. */
export interface CocoDocument {
  /** The start of its name: `instances`, `captions`, `person_keypoints` and so on. */
  task: string;
  /** False for a list of pictures whose annotations are withheld. */
  hasAnnotations: boolean;
  /** The YouTube-VIS dialect: videos list their frames, and an annotation spans a video. */
  framesInVideos?: true;
  /** Above every numeric ID in the file, so that new IDs can start there. */
  nextId: number;
  /** `info`, `licenses`, `categories` and any key that we do not know. */
  rest: JsonObject;
}

export interface CocoHeader {
  documents: CocoDocument[];
}

/** What one COCO file says of one picture. */
export interface CocoEntry {
  /** An index into the header's documents. */
  document: number;
  image: JsonObject;
  /** Of an annotation that spans a video, `perFrame` holds this frame's element of each list. */
  annotations: JsonObject[];
  video?: JsonObject;
  tracks?: JsonObject[];
  /** By the `file_name` of a panoptic annotation. */
  masks?: Record<string, Companion>;
}

export interface CocoRecord {
  entries: CocoEntry[];
}

/** A row of a Hugging Face metadata file. */
export interface MetadataRow {
  cells: JsonObject;
  /** By the name as the row spells it, each file that the row links to. Only masks have a checksum here. */
  files: Record<string, { path: string; sha256?: string }>;
}

export interface HuggingFaceRecord {
  rows: MetadataRow[];
}

/** An object in a picture, in no format's spelling. Lengths are pixels from the top left corner. */
export interface Shape {
  label: string;
  box: [x: number, y: number, width: number, height: number];
  /** Each is x, y, x, y and so on. */
  polygons?: number[][];
  /** Each point is x, y and COCO's visibility. */
  keypoints?: number[];
  /** Not held against a detector: a crowd in COCO, a difficult object in VOC. */
  crowd?: true;
  difficult?: true;
}

/** From a format that we read and do not write. */
export interface ShapesRecord {
  shapes: Shape[];
}

/** In a plain folder: a picture's masks, and the files that share its stem, such as a caption. */
export interface CompanionsRecord {
  masks: Companion[];
  sidecars: Companion[];
}

interface Formats {
  yolo: { header: YoloHeader; record: YoloRecord };
  voc: { header: object; record: VocRecord };
  coco: { header: CocoHeader; record: CocoRecord };
  huggingface: { header: object; record: HuggingFaceRecord };
  shapes: { header: object; record: ShapesRecord };
  companions: { header: object; record: CompanionsRecord };
}

export type AnnotationFormat = keyof Formats;

/** What a dataset says of all its pictures. */
export type Header<Format extends AnnotationFormat = AnnotationFormat> = {
  [Each in Format]: { format: Each; header: Formats[Each]['header'] };
}[Format];

/** One picture's annotations in the dataset's own format. */
export type Annotation<Format extends AnnotationFormat = AnnotationFormat> = {
  [Each in Format]: { format: Each } & Formats[Each];
}[Format];

/**
 * The `formatDetail` of a collection that has annotations: for each path that was ingested, the digest of its set in
 * the `AnnotationStore`, and the folder of the collection that the set's paths are relative to.
 */
export type AnnotationsDetail = { folder: string; digest: string }[];
