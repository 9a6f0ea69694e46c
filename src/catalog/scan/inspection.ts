import type { Fingerprint } from '../../matching/fingerprint.js';
import type { Timeline } from '../../matching/video/footage.js';
import type { ScanState } from '../../model/asset.js';

/** What the scan made of some bytes. */
export interface Inspection {
  scan: ScanState;
  contentHash?: string;
  /** Its `contentHash` is of a JPEG's own luma, and a file of the same pixels may have another. */
  isHashOfLuma?: boolean;
  /** Of such a JPEG, once it has been asked for. */
  pixelHash?: string;
  /** When the outcome is `CHECKED`, a picture has the first and a video the second. */
  fingerprint?: Fingerprint;
  timeline?: Timeline;
  /** It is an animation or a stack, and the fingerprint is of its first page. */
  hasMorePages?: boolean;
}
