import { THRESHOLDS } from '../../matching/thresholds.js';
import { VIDEO_THRESHOLDS } from '../../matching/video/thresholds.js';
import { RECIPE } from './recipe.js';

/** One way in which the scan finds edges or scenes. */
export interface ScanMethod {
  /** As in an edge's `method`, or the `origin.source` of a scene's links. */
  method: string;
  version: string;
  /** What it finds and how it decides, as a sentence. */
  description: string;
  thresholds: Record<string, number>;
}

export const SAME_BYTES = 'sha256';
export const SAME_CONTENT = 'content-hash';
export const ALIGNED_PIXELS = 'aligned-pixels';
export const ALIGNED_FRAMES = 'aligned-frames';
export const VIDEO_STILL = 'video-still';
export const SCENE = 'shared-background';
export const PLACEHOLDER = 'placeholder';

/** One picture under a few patients is a leak to report. Under this many it is more likely a stand-in for none. */
export const PLACEHOLDER_OWNERS = 5;

/** The methods and thresholds that `scan` applies, for an audit to quote. */
export function scanMethods(): ScanMethod[] {
  const { scenePictures, ...thresholds } = THRESHOLDS;
  const methods: Omit<ScanMethod, 'version'>[] = [
    { method: SAME_BYTES, description: 'Files or records with equal SHA-256 are identical.', thresholds: {} },
    {
      method: SAME_CONTENT,
      description: 'Pictures with equal decoded pixels, and records with equal content, are identical.',
      thresholds: {},
    },
    {
      method: ALIGNED_PIXELS,
      description:
        'Pictures that share keypoints or an outline are aligned, and scored by the share of their texture that agrees. ' +
        'A copy is confirmed only if no spot differs by more than noise would.',
      thresholds,
    },
    {
      method: ALIGNED_FRAMES,
      description:
        'Videos with like key frames are aligned in space and time, and scored by the correlation of their motion. ' +
        'A copy is confirmed only if things move alike, and nothing differs, for as long as both run.',
      thresholds: VIDEO_THRESHOLDS,
    },
    {
      method: VIDEO_STILL,
      description:
        'A picture is sought among all the frames of a video, and compared with the nearest as with a picture.',
      thresholds: {},
    },
    {
      method: SCENE,
      description: 'Many different pictures that align on one background or template become one scene to review.',
      thresholds: { minPictures: scenePictures },
    },
    {
      method: PLACEHOLDER,
      description: 'Copies of one picture under many unrelated identities or recordings become one scene to review.',
      thresholds: { minIdentitiesOrRecordings: PLACEHOLDER_OWNERS },
    },
  ];
  return methods.map((method) => ({ ...method, version: RECIPE }));
}
