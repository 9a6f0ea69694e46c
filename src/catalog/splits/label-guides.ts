import { checkLabelGuide } from '../../formats/label-guide-file.js';
import { canonicalJson } from '../../model/canonical-json.js';
import { sha256 } from '../../model/digest.js';
import { listProblems, UserError } from '../../model/errors.js';
import { LABEL_GUIDE, type LabelGuide } from '../../model/label-guide.js';
import { checkName } from '../../model/name.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { findAssets } from '../core/nodes.js';
import { type ReadAt, viewOf } from '../core/view.js';

/** A guide as its author gives it. */
export interface LabelGuideInput {
  classes: readonly { name: string; definition?: string; anchors?: readonly string[] }[];
  rules?: readonly string[];
  disagreements?: readonly { asset?: string; case: string; resolution: string }[];
}

/** Stores a label guide, as a new version if its content has changed. The assets that it names must exist. */
export function setLabelGuide(
  catalog: Catalog,
  name: string,
  input: LabelGuideInput,
): Promise<{ guide: LabelGuide; revision: number }> {
  return writeRevision(catalog, { action: `guide ${name}` }, async (draft) => {
    checkName('label guide', name);
    const content = checkLabelGuide(input, `The label guide "${name}"`);
    const ids = [
      ...content.classes.flatMap(({ anchors }) => anchors),
      ...content.disagreements.flatMap(({ asset }) => asset ?? []),
    ];
    const assets = await findAssets(draft.base, ids);
    const unknown = ids.filter((_, i) => !assets[i]);
    if (unknown.length > 0) {
      throw new UserError(
        'UNKNOWN_ASSET',
        listProblems(`The label guide "${name}" names assets that the catalog does not have:`, unknown),
        'Ingest them first, or correct the IDs.',
      );
    }
    const [earlier] = await draft.base.graph.getDocuments(draft.base.at, LABEL_GUIDE, [name]);
    const guide = { name, version: (earlier?.version ?? 0) + 1, sha256: sha256(canonicalJson(content)), ...content };
    if (earlier?.sha256 === guide.sha256) return { guide: earlier };
    await draft.putDocuments(LABEL_GUIDE, [[name, guide]]);
    return { guide };
  });
}

export async function listLabelGuides(catalog: Catalog, { revision }: ReadAt = {}): Promise<LabelGuide[]> {
  const { graph, at } = await viewOf(catalog, revision);
  return graph.listDocuments(at, LABEL_GUIDE);
}

export { readLabelGuide } from '../../formats/label-guide-file.js';
