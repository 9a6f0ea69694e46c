import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { compareLinks, isInferred, isSameRelation, type Link, type Origin } from '../../model/link.js';
import type { LinkTargets } from './link-targets.js';
import type { StagedAsset, StagedLink } from './stage.js';

const isFirm = (link: StagedLink): boolean => !link.pending && !isInferred(link.origin);

/** Turns what rows say into links between nodes, and builds the chain from frame to recording to session. */
export class DeclaredLinks {
  readonly #origins = new Map<Origin, Origin>();
  readonly #betweenEntities = new Map<NodeNo, Map<NodeNo, Link>>();

  constructor(
    private readonly collection: string,
    private readonly targets: LinkTargets,
  ) {}

  /** The links from one asset, each relation once. Those that its row puts between entities are kept for later. */
  fromAsset({ links = [] }: StagedAsset, no: NodeNo): Link[] {
    const own: Link[] = [];
    for (const link of links) {
      // A guessed recording must not carry a declared session: taking the guess back would lose the session too.
      const holderKind = link.kind === 'session' && isFirm(link) ? 'recording' : link.entityKind;
      let isHeld = false;
      for (const holder of holderKind === undefined ? [] : links) {
        if (holder.kind !== holderKind || !(link.entityKind || isFirm(holder))) continue;
        this.#keep(this.#link(this.targets.nodeOf(holder), link));
        isHeld = true;
      }
      if (!isHeld) own.push(this.#link(no, link));
    }
    if (own.length > 1) own.sort(compareLinks);
    return own.filter((link, i) => (i === 0 || !isSameRelation(link, own[i - 1]!)) && !isOwnAlias(link));
  }

  /** The links between entities that the assets so far have declared. */
  betweenEntities(): Link[] {
    return [...this.#betweenEntities.values()].flatMap((links) => [...links.values()]).sort(compareLinks);
  }

  #keep(link: Link): void {
    if (isOwnAlias(link)) return;
    const links = valueFor(this.#betweenEntities, link.from, () => new Map());
    const rival = links.get(link.to);
    if (!rival || compareLinks(link, rival) < 0) links.set(link.to, link);
  }

  #link(from: NodeNo, declared: StagedLink): Link {
    const origin = valueFor(this.#origins, declared.origin, () => ({
      ...declared.origin,
      collection: this.collection,
    }));
    const { kind, row, pending, detail } = declared;
    const link: Link = {
      from,
      kind,
      to: this.targets.nodeOf(declared),
      origin,
      status: pending ? 'PENDING' : 'CONFIRMED',
    };
    if (row !== undefined) link.row = row;
    if (detail) link.detail = detail;
    return link;
  }
}

function isOwnAlias({ kind, from, to }: Link): boolean {
  return kind === 'same_as' && from === to;
}
