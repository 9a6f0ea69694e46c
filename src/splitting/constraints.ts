import type { Asset, NodeNo } from '../model/asset.js';
import { commandLine } from '../model/command-line.js';
import { UserError } from '../model/errors.js';
import { isEvaluation } from '../model/split.js';
import type { SplitSettings } from '../model/split-settings.js';
import { type Board, leftOut } from './board.js';

/** Leaves out listed assets, bridges, and what fails the licence or consent filter. Unknown is never permitted. */
export function excludeUnusable(board: Board): void {
  const { excluded = [], trainOnly = [], bridges = [], settings } = board.request;
  for (const no of excluded) board.decide(no, leftOut('listed'));
  for (const cause of [...excluded, ...trainOnly]) barFromEvaluation(board, cause);
  const refusalOf = permissionTest(settings);
  for (const no of settings.consents || settings.licenses ? board.covered : []) {
    const refusal = refusalOf(board.asset(no));
    if (refusal) board.decide(no, leftOut(refusal));
  }
  if (bridges.length === 0) return;
  const bridging = new Set(bridges.map((no) => board.families[no]!));
  for (const no of board.covered) if (bridging.has(board.families[no]!)) board.decide(no, leftOut('bridge'));
}

/** Lets the asset's group be trained on only. */
export function barFromEvaluation({ trainOnly, rootOf }: Board, cause: NodeNo): void {
  if (!trainOnly.has(rootOf[cause]!)) trainOnly.set(rootOf[cause]!, { partition: 'train', rule: 'train_only', cause });
}

/** Prepares to tell which filter, if any, an asset fails. */
export function permissionTest({
  consents,
  licenses,
}: Pick<SplitSettings, 'consents' | 'licenses'>): (asset: Asset) => 'consent' | 'license' | undefined {
  const allowed = { consent: consents?.map(foldTerm), license: licenses?.map(foldTerm) };
  return (asset) =>
    (['consent', 'license'] as const).find((field) => allowed[field]?.includes(foldTerm(asset[field] ?? '')) === false);
}

/** Licences and consents match whatever their letter case and the spaces around them. */
export function foldTerm(term: string): string {
  return term.trim().toLowerCase();
}

/** Keeps the fixed partitions of another split exactly: their assets stay, and the rest of their groups is left out. */
export function keepFixedPartitions(board: Board): void {
  const { source = [], settings } = board.request;
  const fixed = source.filter(({ partition, asset }) => settings.fixed?.includes(partition!) && board.isOpen(asset));
  for (const { asset, partition } of fixed) {
    const root = board.rootOf[asset]!;
    refuseSecondPartition(board, asset, partition!);
    if (!board.settled.has(root)) board.settled.set(root, { partition: partition!, rule: 'kept', cause: asset });
    const barred = isEvaluation(partition!) ? board.trainOnly.get(root) : undefined;
    board.decide(asset, barred ? leftOut('train_only', barred.cause) : { partition, rule: 'kept' });
  }
  for (const { asset } of fixed) board.decideGroup(board.rootOf[asset]!, leftOut('related_to_fixed', asset));
}

/** Puts each pinned group in its partition. Pins that cannot all hold are refused. */
export function applyPins(board: Board): void {
  for (const { node, partition } of board.request.pins ?? []) {
    const root = board.rootOf[node]!;
    if (!board.hasMembers(root)) {
      throw new UserError(
        'PIN_OUTSIDE_SPLIT',
        `${board.nameOf(node)} is pinned to ${partition}, but its group has no asset in the collections being split.`,
        'Remove the pin, or add its collection with --collection.',
      );
    }
    refuseSecondPartition(board, node, partition);
    const barred = board.trainOnly.get(root);
    if (barred?.cause !== undefined && isEvaluation(partition)) {
      throw conflict(board, node, partition, barred.cause, 'is listed as not for evaluation');
    }
    if (board.settled.get(root)?.rule !== 'pin') board.settle(root, { partition, rule: 'pin', cause: node });
  }
}

function refuseSecondPartition(board: Board, node: NodeNo, partition: string): void {
  const settled = board.settled.get(board.rootOf[node]!);
  if (settled && settled.partition !== partition) {
    throw conflict(board, node, partition, settled.cause!, `must be in ${settled.partition}`);
  }
}

function conflict(board: Board, node: NodeNo, partition: string, other: NodeNo, demand: string): UserError {
  const [name, otherName] = [board.nameOf(node), board.nameOf(other)];
  const rival = node === other ? 'it also' : `it shares a group with ${otherName}, which`;
  return new UserError(
    'CONFLICTING_PINS',
    `${name} must be in ${partition}, but ${rival} ${demand}.`,
    `Drop one of the two demands.${node === other ? '' : ` \`${commandLine(['why', name, otherName])}\` shows what joins them.`}`,
  );
}

/** Places what is still open in groups that are bound to a partition, and then the groups that may only train. */
export function followConstraints(board: Board): void {
  for (const [root, placing] of board.settled) board.decideGroup(root, placing);
  for (const [root, placing] of board.trainOnly) if (!board.settled.has(root)) board.settle(root, placing);
}
