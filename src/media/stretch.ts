/** Enough to place the extremes, and few enough to sort. */
const SAMPLES_RANKED = 20_000;

/** Clipped at each end, so that a few hot pixels do not flatten the rest. */
const OUTLIER_SHARE = 0.001;

/** Maps the range that the samples really use to 0 to 255: many 16-bit files hold 12-bit data. */
export function stretchToBytes(samples: Float32Array): Uint8ClampedArray {
  const [low, high] = usedRange(samples);
  const gain = high > low ? 255 / (high - low) : 0;
  const bytes = new Uint8ClampedArray(samples.length);
  for (let i = 0; i < samples.length; i++) bytes[i] = (samples[i]! - low) * gain;
  return bytes;
}

function usedRange(samples: Float32Array): [number, number] {
  // Golden-ratio steps fall on every channel and column alike, which a whole stride need not.
  const spread = Float32Array.from({ length: SAMPLES_RANKED }, (_, i) => {
    return samples[Math.floor(((i * 0.618033988749895) % 1) * samples.length)]!;
  });
  const ranked = spread.filter(Number.isFinite).sort();
  const outliers = Math.floor(ranked.length * OUTLIER_SHARE);
  const [low = 0, high = 0] = [ranked[outliers], ranked.at(-1 - outliers)];
  if (high > low) return [low, high];
  // All that the picture shows is in its outliers: a few stars, a small lesion in a mask.
  let [least, most] = [low, high];
  for (const sample of samples) {
    if (sample < least) least = sample;
    if (sample > most) most = sample;
  }
  return [least, most];
}
