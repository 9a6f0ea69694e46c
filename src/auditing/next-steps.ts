import { basename, parse } from 'node:path';
import { type Audit, type Finding, isOpen, type NextStep } from '../model/audit.js';
import { DEFAULT_CLAIM } from '../model/claim.js';
import { splitId } from '../model/split.js';
import type { Subject } from './check.js';

/** Past this share of an evaluation partition, too little of it is unseen for a repair to be the first choice. */
const MOST_REPAIRABLE_SHARE = 0.9;

/** The commands that would move the user on from this verdict, the most useful first. */
export function nextSteps(audit: Audit, { collections }: Subject): NextStep[] {
  const { split, findings, claim } = audit;
  const claimArgs = claim.name === DEFAULT_CLAIM || split.weakerClaim ? [] : ['--claim', claim.name];
  const name = split.state === 'FROZEN' ? splitId(split) : split.name;
  const fresh: NextStep = {
    args: [
      'split',
      `${split.name}-clean`,
      ...split.collections.flatMap((each) => ['--collection', each]),
      ...claimArgs,
    ],
    purpose: 'make a new split that keeps related assets together',
  };

  const open = findings.filter(isOpen);

  if (audit.leaked.length > 0) {
    const source = split.state === 'IMPORTED' ? collections[0]?.source : undefined;
    const isRenamed = source && ![basename(source), parse(source).name].includes(split.name);
    const naming = isRenamed ? ['--collection', split.name] : [];
    const repair: NextStep = source
      ? {
          args: ['fix', source, ...naming, '--out', `${split.name}-clean`, ...claimArgs],
          purpose: 'write a copy without the leaks',
        }
      : {
          args: ['split', `${split.name}-clean`, '--strategy', 'repair', '--from', name, ...claimArgs],
          purpose: 'repair the split with the fewest changes',
        };
    const isGutted = audit.counts.some(({ assets, leaked }) => leaked > MOST_REPAIRABLE_SHARE * assets);
    const pair = findings.find(({ check }) => check === 'shared-group')?.evidence.pairs?.[0];
    const why = pair && pair.a.id !== pair.b.id ? [pair] : [];
    return [
      isGutted ? fresh : repair,
      ...reviewSteps(open),
      ...why.map(({ a, b }) => ({ args: ['why', a.id, b.id, ...claimArgs], purpose: 'see what ties one leaked pair' })),
      { args: ['score', 'PREDICTIONS.csv', '--split', name, ...claimArgs], purpose: 'measure what the leak cost' },
    ];
  }

  const steps = reviewSteps(open);
  if (open.some(({ check }) => check === 'pending-copy')) steps.push(fresh);
  if (open.length > 0) {
    const allowed = [...new Set([...audit.waivers, ...open.map(({ check }) => check)])].join(',');
    steps.push({ args: ['audit', '--split', name, ...claimArgs, '--allow', allowed], purpose: 'accept the risk' });
  } else if (audit.verdict === 'clean' && split.state === 'DRAFT') {
    const allowed = audit.waivers.length > 0 ? ['--allow', audit.waivers.join(',')] : [];
    steps.push({ args: ['freeze', split.name, ...allowed], purpose: 'fix the split for good, with a checksum' });
  }
  return steps;
}

function reviewSteps(open: readonly Finding[]): NextStep[] {
  return open.flatMap(({ check, evidence }) => {
    if (check === 'pending-copy')
      return [{ args: ['edges', '--status', 'pending'], purpose: 'list the pairs to review' }];
    if (check !== 'scene') return [];
    const scene = String(evidence.table!.rows[0]![0]);
    return [
      { args: ['review', scene, 'reject'], purpose: 'if what the scene shares is fine for your task' },
      { args: ['review', scene, 'accept'], purpose: 'if its pictures must stay together' },
    ];
  });
}
