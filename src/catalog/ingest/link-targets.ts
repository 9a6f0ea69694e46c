import type { Asset, NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { Entity, EntityKind } from '../../model/entity.js';
import { compareText } from '../../model/order.js';
import type { Draft } from '../core/draft.js';
import { findAssets } from '../core/nodes.js';
import { indexOfId, leadsToAsset } from './resolve-names.js';
import type { StagedAsset, StagedLink } from './stage.js';

/** The nodes that a delivery's links lead to. */
export class LinkTargets {
  readonly #entities = new Map<EntityKind, Map<string, NodeNo>>();
  readonly #outsideAssets = new Map<string, NodeNo>();
  /** Entities that the catalog had before. */
  readonly knownEntities: Entity[] = [];
  /** Assets that links name and that no delivery has brought yet. */
  readonly awaited: Asset[] = [];

  constructor(
    private readonly collection: string,
    private readonly scope: readonly EntityKind[],
    private readonly staged: readonly StagedAsset[],
    private readonly nos: readonly NodeNo[],
  ) {}

  /** Finds every target, and adds those that the catalog lacks. */
  async write(draft: Draft): Promise<void> {
    for (const { links = [] } of this.staged) {
      for (const link of links) {
        if (!leadsToAsset(link)) this.#keysOf(link).set(this.#keyOf(link), -1);
        else if (indexOfId(this.staged, link.target) === -1) this.#outsideAssets.set(link.target, -1);
      }
    }
    await this.#writeAwaitedAssets(draft);
    await this.#writeEntities(draft);
  }

  nodeOf(link: StagedLink): NodeNo {
    if (!leadsToAsset(link)) return this.#keysOf(link).get(this.#keyOf(link))!;
    return this.#outsideAssets.get(link.target) ?? this.nos[indexOfId(this.staged, link.target)]!;
  }

  #keysOf({ kind, entityKind = kind }: StagedLink): Map<string, NodeNo> {
    return valueFor(this.#entities, entityKind, () => new Map());
  }

  /** A key guessed from a file name means nothing outside its collection. */
  #keyOf({ kind, target, origin }: StagedLink): string {
    return origin.type === 'NAME' || this.scope.includes(kind) ? `${this.collection}/${target}` : target;
  }

  async #writeAwaitedAssets(draft: Draft): Promise<void> {
    const ids = [...this.#outsideAssets.keys()].sort();
    const { collection } = this;
    const added: Asset[] = [];
    for (const [i, known] of (await findAssets(draft.base, ids)).entries()) {
      const asset: Asset = known ?? {
        no: draft.nextNodeNo(),
        id: ids[i]!,
        collection,
        type: 'RECORD',
        absent: 'REFERENCED',
      };
      if (!known) added.push(asset);
      if (asset.absent === 'REFERENCED') this.awaited.push(asset);
      this.#outsideAssets.set(asset.id, asset.no);
    }
    await draft.addAssets(added);
  }

  async #writeEntities(draft: Draft): Promise<void> {
    const { graph, at, nodeCount } = draft.base;
    for (const [kind, nos] of [...this.#entities].sort(([a], [b]) => compareText(a, b))) {
      const keys = [...nos.keys()].sort();
      const known = nodeCount === 0 ? [] : await graph.findNodes(at, kind, keys);
      const added: Entity[] = [];
      for (const [i, key] of keys.entries()) {
        const entity = { no: known[i] ?? draft.nextNodeNo(), kind, key };
        (known[i] === undefined ? added : this.knownEntities).push(entity);
        nos.set(key, entity.no);
      }
      await draft.addEntities(added);
    }
  }
}
