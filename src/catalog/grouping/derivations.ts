import { findCycle } from '../../grouping/cycles.js';
import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import type { Link } from '../../model/link.js';
import { relationOf } from '../../model/link.js';
import type { View } from '../core/view.js';

const MOST_STEPS_SHOWN = 8;

const isDerivation = ({ kind, status }: Link): boolean => kind === 'derived_from' && status !== 'REJECTED';
const ownedRelationOf = (link: Link): string => `${relationOf(link)} ${link.origin.collection}`;

/** The derivations that a revision adds and retires, to check that no asset becomes its own ancestor. */
export class Derivations {
  readonly #parentsOf = new Map<NodeNo, NodeNo[]>();
  readonly #retired = new Set<string>();

  constructor(private readonly base: View) {}

  change(added: readonly Link[], retired: readonly Link[] = []): void {
    for (const link of added) if (isDerivation(link)) this.#add(link);
    for (const link of retired) if (isDerivation(link)) this.#retired.add(ownedRelationOf(link));
  }

  /** @param idOfNew the ID of an asset that the base does not have yet. */
  async refuseCycle(idOfNew?: (no: NodeNo) => string | undefined): Promise<void> {
    // In order, so that the refusal does not depend on the order of the rows.
    const derived = Int32Array.from(this.#parentsOf.keys()).sort();
    await this.#addStandingAncestors();
    const cycle = findCycle(this.#parentsOf, derived);
    if (!cycle) return;
    const shown = cycle.slice(0, MOST_STEPS_SHOWN);
    const known = await this.base.graph.getAssets(this.base.at, shown);
    const ids = shown.map((no, i) => `"${known[i]?.id ?? idOfNew?.(no)}"`);
    const chain = [
      ...ids.slice(1),
      ...(cycle.length > shown.length ? [`${cycle.length - shown.length} more`] : []),
      ids[0],
    ];
    throw new UserError(
      'DERIVATION_CYCLE',
      `An asset cannot be its own ancestor: ${ids[0]} is derived from ${chain.join(', which is derived from ')}.`,
      cycle.length === 1
        ? 'Leave the parent empty for an original or, if the column names each family, use --map source=COLUMN. Nothing was changed.'
        : 'Remove one of these derivations. Nothing was changed.',
    );
  }

  #add({ from, to }: Link): void {
    valueFor(this.#parentsOf, from, () => []).push(to);
  }

  /** The catalog had no cycle, so a new one runs through a new link's parent and that parent's ancestors. */
  async #addStandingAncestors(): Promise<void> {
    const { graph, at, nodeCount } = this.base;
    const read = new Set<NodeNo>();
    for (let reached = [...this.#parentsOf.values()].flat(); ; ) {
      const nodes = [...new Set(reached.filter((no) => no < nodeCount && !read.has(no)))];
      if (nodes.length === 0) return;
      for (const no of nodes) read.add(no);
      const standing = await graph.getLinks(at, { nodes, direction: 'out', kinds: ['derived_from'] });
      const kept = standing.filter((link) => isDerivation(link) && !this.#retired.has(ownedRelationOf(link)));
      for (const link of kept) this.#add(link);
      reached = kept.map(({ to }) => to);
    }
  }
}
