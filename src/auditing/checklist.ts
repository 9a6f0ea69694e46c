import { UserError } from '../model/errors.js';
import { listOf } from '../model/phrases.js';
import type { Check } from './check.js';
import { augmented } from './checks/augmented.js';
import { contains } from './checks/contains.js';
import { copy } from './checks/copy.js';
import { derivative } from './checks/derivative.js';
import { doubtfulLink } from './checks/doubtful-link.js';
import { fittedOnEvaluation } from './checks/fitted-on-evaluation.js';
import { frameAdjacency } from './checks/frame-adjacency.js';
import { identical } from './checks/identical.js';
import { independentGroups } from './checks/independent-groups.js';
import { ingestWarning } from './checks/ingest-warning.js';
import { labelAgreement } from './checks/label-agreement.js';
import { labelConflict } from './checks/label-conflict.js';
import { labelGuide } from './checks/label-guide.js';
import { labelMaturity } from './checks/label-maturity.js';
import { labelWindow } from './checks/label-window.js';
import { listedTwice } from './checks/listed-twice.js';
import { longChain } from './checks/long-chain.js';
import { lookalikeKey } from './checks/lookalike-key.js';
import { missingAsset } from './checks/missing-asset.js';
import { missingClass } from './checks/missing-class.js';
import { missingIdentity } from './checks/missing-identity.js';
import { noPixels } from './checks/no-pixels.js';
import { outsideCorpus } from './checks/outside-corpus.js';
import { oversizedGroup } from './checks/oversized-group.js';
import { pendingCopy } from './checks/pending-copy.js';
import { consent, license } from './checks/permission.js';
import { pretraining } from './checks/pretraining.js';
import { probeOverlap } from './checks/probe-overlap.js';
import { provenance } from './checks/provenance.js';
import { publicLabels } from './checks/public-labels.js';
import { redundancy } from './checks/redundancy.js';
import { rejectedPair } from './checks/rejected-pair.js';
import { requiredField } from './checks/required-field.js';
import { scene } from './checks/scene.js';
import { setAside } from './checks/set-aside.js';
import { sharedEntities } from './checks/shared-entity.js';
import { sharedGroup } from './checks/shared-group.js';
import { shortcut } from './checks/shortcut.js';
import { strongestMatches } from './checks/strongest-matches.js';
import { testReuse } from './checks/test-reuse.js';
import { thinSlice } from './checks/thin-slice.js';
import { timeOrder } from './checks/time-order.js';
import { unjoinedTable } from './checks/unjoined-table.js';
import { unlisted } from './checks/unlisted.js';
import { unplaced } from './checks/unplaced.js';
import { unread } from './checks/unread.js';
import { unseededRuns } from './checks/unseeded-runs.js';
import { unsupportedClaim } from './checks/unsupported-claim.js';
import { unusedKey } from './checks/unused-key.js';

/** Every check, in the order in which findings of one severity are reported. */
export const CHECKS: readonly Check[] = [
  sharedGroup,
  listedTwice,
  identical,
  copy,
  contains,
  derivative,
  ...sharedEntities,
  pendingCopy,
  scene,
  unread,
  missingIdentity,
  requiredField,
  unplaced,
  unusedKey,
  lookalikeKey,
  unjoinedTable,
  fittedOnEvaluation,
  probeOverlap,
  testReuse,
  unseededRuns,
  outsideCorpus,
  frameAdjacency,
  ingestWarning,
  doubtfulLink,
  setAside,
  rejectedPair,
  labelConflict,
  augmented,
  shortcut,
  timeOrder,
  labelMaturity,
  labelWindow,
  labelGuide,
  independentGroups,
  missingClass,
  thinSlice,
  labelAgreement,
  oversizedGroup,
  longChain,
  redundancy,
  unlisted,
  missingAsset,
  strongestMatches,
  noPixels,
  unsupportedClaim,
  provenance,
  license,
  consent,
  pretraining,
  publicLabels,
];

/** Refuses a misspelt check, which would otherwise let a build pass, and a waiver for what cannot be waived. */
export function checkPolicy(allow: readonly string[], failOn: readonly string[]): void {
  const names = CHECKS.map(({ name }) => name);
  const waivable = CHECKS.filter(({ decides }) => decides === 'unresolved').map(({ name }) => name);
  const canWaive = `The checks that can be waived are ${listOf(waivable, waivable.length)}.`;
  for (const name of [...allow, ...failOn]) {
    if (names.includes(name)) continue;
    const remedy = allow.includes(name) ? canWaive : `The checks are ${listOf(names, names.length)}.`;
    throw new UserError('UNKNOWN_CHECK', `There is no check named "${name}".`, remedy);
  }
  for (const name of allow) {
    if (!waivable.includes(name)) {
      throw new UserError(
        'NOT_WAIVABLE',
        `"${name}" never leaves an audit unresolved, so it cannot be waived.`,
        canWaive,
      );
    }
    if (failOn.includes(name)) {
      throw new UserError('NOT_WAIVABLE', `"${name}" is both allowed and to be failed on.`, 'Choose one.');
    }
  }
}
