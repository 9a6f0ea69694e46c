import { type GraphNode, isAsset, nodeId } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import type { LinkKind } from '../../model/link.js';

/** Each may be in any that comes after it, and in an entity of any other kind. */
const NESTING = ['source', 'recording', 'session'];

/** The kind of a link from `part` to `whole`, or a refusal if those two cannot be linked so. */
export function checkLinkKind(part: GraphNode, whole: GraphNode, asked: LinkKind | undefined): LinkKind {
  const refuse = (why: string, remedy: string): never => {
    throw new UserError('INVALID_LINK', `Cannot link ${nodeId(part)} to ${nodeId(whole)}: ${why}.`, remedy);
  };
  const [partKind, wholeKind] = [part, whole].map((node) => (isAsset(node) ? 'asset' : node.kind)) as [string, string];
  if (part.no === whole.no) return refuse('they are one and the same', 'Name two different assets or entities.');
  if (partKind === wholeKind && (asked === 'same_as' || !isAsset(part))) {
    return (asked ?? 'same_as') === 'same_as'
      ? 'same_as'
      : refuse(`they are of one kind, and not ${asked}`, 'Use same_as.');
  }
  if (asked === 'same_as') return refuse('same-as joins two assets, or two keys of one kind', 'Leave out the kind.');

  const kind = isAsset(whole) ? 'derived_from' : wholeKind;
  if (asked !== undefined && asked !== kind)
    return refuse(`such a link is ${kind}, not ${asked}`, 'Leave out the kind.');
  const depth = NESTING.indexOf(partKind);
  if (!isAsset(part) && (isAsset(whole) || depth === -1 || NESTING.slice(0, depth).includes(wholeKind))) {
    return refuse('a link leads from the part to the whole', 'Name the asset, source, recording or session first.');
  }
  return kind;
}
