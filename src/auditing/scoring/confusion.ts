export const CLASSIFICATION_METRICS = ['accuracy', 'balancedAccuracy', 'macroF1', 'mcc'] as const;

/** The margins and diagonal of a confusion matrix, which is all that the metrics need. By class. */
export interface Confusion {
  actual: Float64Array;
  predicted: Float64Array;
  correct: Float64Array;
}

/**
 * The values of `CLASSIFICATION_METRICS`, as scikit-learn defines them: balanced accuracy averages over the classes
 * that occur, macro-F1 over those that occur or are predicted, and MCC is 0 where it is undefined.
 */
export function classificationMetrics({ actual, predicted, correct }: Confusion): number[] {
  let [total, right, recalls, occurring, f1s, involved] = [0, 0, 0, 0, 0, 0];
  let [products, actualSquares, predictedSquares] = [0, 0, 0];
  for (let i = 0; i < actual.length; i++) {
    const is = actual[i]!;
    const said = predicted[i]!;
    if (is + said === 0) continue;
    total += is;
    right += correct[i]!;
    f1s += (2 * correct[i]!) / (is + said);
    involved++;
    if (is > 0) {
      recalls += correct[i]! / is;
      occurring++;
    }
    products += is * said;
    actualSquares += is * is;
    predictedSquares += said * said;
  }
  const spread = Math.sqrt((total ** 2 - actualSquares) * (total ** 2 - predictedSquares));
  return [right / total, recalls / occurring, f1s / involved, spread === 0 ? 0 : (right * total - products) / spread];
}
