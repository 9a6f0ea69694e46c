import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { compareText } from '../../model/order.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Boundary, Evaluation } from '../boundary.js';
import { type Check, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { declaredFacets } from '../facets.js';
import { anyHas } from '../fields.js';

const FEWEST_GROUPS = 10;
/** A field with more values than this is a key or a measurement, and nobody reports a score for each. */
const MOST_VALUES = 12;

interface Slice {
  partition: string;
  field: string;
  value: string;
  /** Filled only until the slice has enough groups. */
  groups: Set<NodeNo>;
  assets: NodeNo[];
}

function thinSlices(
  boundary: Boundary,
  { name, assets }: Evaluation,
  field: string,
  valuesOf: (asset: NodeNo) => readonly string[] | string | undefined,
): Slice[] {
  const slices = new Map<string, Slice>();
  for (const asset of assets) {
    const values = valuesOf(asset) ?? [];
    for (const value of typeof values === 'string' ? [values] : values) {
      const slice = valueFor(
        slices,
        value,
        (): Slice => ({ partition: name, field, value, groups: new Set(), assets: [] }),
      );
      if (slice.groups.size >= FEWEST_GROUPS) continue;
      slice.groups.add(boundary.rootOf[asset]!);
      slice.assets.push(asset);
    }
    if (field !== 'class' && slices.size > MOST_VALUES) return [];
  }
  // A value of its own for nearly every asset is no slice, however few the assets.
  if (field !== 'class' && slices.size > assets.length / 2) return [];
  return [...slices.values()]
    .filter(({ groups }) => groups.size < FEWEST_GROUPS)
    .sort((a, b) => a.groups.size - b.groups.size || compareText(a.value, b.value));
}

export const thinSlice: Check = {
  name: 'thin-slice',
  title: 'Thin slices',
  method: `Classes, sites, devices and attribute values with fewer than ${FEWEST_GROUPS} groups in an evaluation partition.`,
  run({ boundary }) {
    const facets = declaredFacets(boundary);
    if (facets.length === 0 && !anyHas(boundary, 'label')) return UNTESTED;
    const classes = boundary.evaluations.flatMap((evaluation) =>
      thinSlices(boundary, evaluation, 'class', (asset) => boundary.asset(asset).labels),
    );
    const slices = classes.concat(
      facets.flatMap(({ name, read }) =>
        boundary.evaluations.flatMap((each) => thinSlices(boundary, each, name, read)),
      ),
    );
    const [first] = slices;
    if (!first) return [];
    return [
      {
        severity: classes.length > 0 ? 'warning' : 'info',
        summary: `${countOf(slices.length, 'slice')} ${verb(slices.length, 'is', 'are')} too thin to score, such as ${first.field} "${first.value}" with ${countOf(first.groups.size, 'group')} in ${first.partition}.`,
        remedy: 'Do not quote a score for such a slice. Use folds, a larger evaluation share, or more data.',
        assets: slices.flatMap(({ assets }) => assets),
        table: tableOf(['partition', 'field', 'value', 'groups', 'assets'], slices, (slice) => [
          slice.partition,
          slice.field,
          slice.value,
          slice.groups.size,
          slice.assets.length,
        ]),
        figures: { slices: slices.length },
      },
    ];
  },
};
