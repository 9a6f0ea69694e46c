/** Where the verdicts on a pair of pictures part. The measures are those of `Agreement` and `Differences`. */
export const THRESHOLDS = {
  /** From this score two pictures are a copy. Neighbouring slices of one scan, and look-alikes on one backdrop, stay below. */
  copyScore: 0.62,
  /** Down to this score they still are if nothing differs. */
  weakCopyScore: 0.45,
  /** They also are if this much of one's own texture is in the other, which has more on top. */
  overlaidScore: 0.65,
  /** With this many keypoints a little less will do, if that is clearly more than they share. */
  coveredKeypoints: 15,
  coveredScore: 0.6,
  coveredExcess: 0.06,
  /** Noise and moiré drown fine texture. With this many keypoints, glimpses this alike make a copy for review. */
  noisyKeypoints: 20,
  noisyGlimpseScore: 0.72,
  noisyGlimpseOverall: 0.15,
  /** With fewer textured pixels, a copy needs this many keypoints or a clear score, and this score to be confirmed. */
  scantPixels: 1200,
  scantKeypoints: 14,
  scantConfirmScore: 0.7,
  /** Short of a copy, pictures with this score and as many agreeing keypoints are related. */
  relatedScore: 0.55,
  relatedKeypoints: 10,
  /** From another viewpoint no one alignment fits, so with this many keypoints a lower score will do. */
  parallaxScore: 0.25,
  parallaxKeypoints: 30,
  /** A copy shows this share of at least one of the two. Below it they only overlap. */
  copyShare: 0.6,
  /** Less of either picture than this is no evidence. */
  overlapShare: 0.06,
  /** Confirming needs no spot to differ by more than this multiple of its noise, and no more than this share overall. */
  confirmWorstSpot: 4,
  confirmOverall: 0.33,
  /** Below this score no spot may differ by more than the second multiple. */
  clearScore: 0.82,
  quietSpot: 2,
  /** The same for the close look. */
  closeWorstSpot: 5.5,
  /** Pictures that agree elsewhere but have a spot like this are known to differ. */
  differentSpot: 6,
  /** This many different pictures that resemble each other are a scene. */
  scenePictures: 8,
} as const;
