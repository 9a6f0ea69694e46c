import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { compareLinks, isInferred, isSameRelation, type Link, type Origin } from '../../model/link.js';
import type { LinkTargets } from './link-targets.js';
import type { StagedAsset, StagedLink } from './stage.js';

const isFirm = (link: StagedLink): boolean => !link.pending && !isInferred(link.origin);

/** Turns what rows say into links between nodes, and builds the chain from frame to recording to session. */
export class DeclaredLinks {
  readonly #origins = new Map<Origin, Origin>();
  readonly #betweenEntities = new Map<NodeNo, Link[]>();

  constructor(
    private readonly collection: string,
    private readonly targets: LinkTargets,
  ) {}

  /**
   * Adds the links from the staged asset at `index` to `own`, each relation once. Those that its row puts between entities
   * are kept for later.
   */
  add({ links = [] }: StagedAsset, index: number, no: NodeNo, own: Link[]): void {
    const { nodes, starts } = this.targets;
    const first = own.length;
    for (let i = 0; i < links.length; i++) {
      const link = links[i]!;
      // A guessed recording must not carry a declared session: taking the guess back would lose the session too.
      const holderKind = link.kind === 'session' && isFirm(link) ? 'recording' : link.entityKind;
      const to = nodes[starts[index]! + i]!;
      let isHeld = false;
      for (let h = 0; holderKind !== undefined && h < links.length; h++) {
        if (links[h]!.kind !== holderKind || !(link.entityKind || isFirm(links[h]!))) continue;
        const from = nodes[starts[index]! + h]!;
        keepBest(
          valueFor(this.#betweenEntities, from, () => []),
          0,
          this.#link(from, to, link),
        );
        isHeld = true;
      }
      if (!isHeld) keepBest(own, first, this.#link(no, to, link));
    }
  }

  /** The links between entities that the assets so far have declared. */
  betweenEntities(): Link[] {
    return [...this.#betweenEntities.values()].flat().sort(compareLinks);
  }

  #link(from: NodeNo, to: NodeNo, { kind, origin: given, row, pending, detail }: StagedLink): Link {
    const origin = valueFor(this.#origins, given, () => ({ ...given, collection: this.collection }));
    return { from, kind, to, origin, status: pending ? 'PENDING' : 'CONFIRMED', row, detail };
  }
}

/** Adds a link to those of one node, which start at `first`, unless they hold better evidence of the same relation. */
function keepBest(links: Link[], first: number, link: Link): void {
  if (link.kind === 'same_as' && link.from === link.to) return;
  let place = first;
  while (place < links.length && !isSameRelation(links[place]!, link)) place++;
  if (place === links.length || compareLinks(link, links[place]!) < 0) links[place] = link;
}
