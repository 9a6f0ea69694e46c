/** Where the verdicts on a pair of videos part. `look` and `motion` are the correlations of a `Moment`. */
export const VIDEO_THRESHOLDS = {
  /** Two moments are the same from this likeness of their frames, and of their motion. */
  look: 0.8,
  motion: 0.6,
  /** A logo on a plain scene lowers the first to this. Such a moment needs the second, and is never confirmed. */
  overlaidLook: 0.3,
  overlaidMotion: 0.85,
  /** Without motion, the frames must be this alike. */
  quietLook: 0.93,
  /** A stretch needs this motion on average. Two takes of one gesture reach it too, but have spots that differ. */
  copyMotion: 0.75,
  spottedCopyMotion: 0.88,
  /** Confirming needs this motion, or the first of these for as many seconds as the second. */
  confirmMotion: 0.93,
  longConfirmMotion: 0.8,
  longConfirmSeconds: 3,
  /** A copy shows this share of the shorter video. Below it they only overlap. */
  copyShare: 0.6,
  /** A shared opening or ending of up to this length, and under half of the shorter video, is an intro or credits. */
  introSeconds: 30,
} as const;
