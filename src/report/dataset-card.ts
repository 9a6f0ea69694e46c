import type { Card, Tally } from '../model/card.js';
import { countOf, formatCount } from '../model/phrases.js';
import { formatShare } from '../model/share.js';
import { EXCLUSIONS, type Exclusion } from '../model/split.js';
import { describeThresholds, detectorRows } from './methods.js';

/** Ends every card, so that an earlier one can be told from a file of the user's. */
export const CARD_SIGNATURE = '<!-- A dataset card made by Unseen. -->';

type Cell = string | number;

/** Users' text as text: on one line, and with nothing that Markdown would act on. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<>|&~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^ ?[#+=-]/gu, (mark) => `\\${mark.trim()}`)
    .replace(/^(\d+)([.)] )/, '$1\\$2');
}

function table(columns: readonly Cell[], rows: readonly (readonly Cell[])[]): string | false {
  const shown = (cell: Cell): string => {
    if (typeof cell === 'string') return plain(cell);
    return Number.isInteger(cell) ? formatCount(cell) : String(Number(cell.toFixed(4)));
  };
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = columns.map((_, i) => (rows.every((row) => typeof row[i] === 'number') ? '---:' : '---'));
  return rows.length > 0 && [columns.map(shown), rule, ...rows.map((row) => row.map(shown))].map(line).join('\n');
}

function list(items: readonly string[]): string | false {
  return items.length > 0 && items.map((item) => `- ${plain(item)}`).join('\n');
}

function tallyTable(heading: string, unit: string, tallies: readonly Tally[]): string | false {
  return table(
    [heading, unit],
    tallies.map(({ value, count }) => [value, count]),
  );
}

/** A dataset card in Markdown. It names classes and licences, so read it before you publish it. */
export function renderCard(card: Card): string {
  const { audit, task, classWeights, reviews, licenses, consents } = card;
  const { split, claim, counts, labels, findings } = audit;
  const names = counts.map(({ name }) => name);
  const summaries = (...severities: string[]): string[] =>
    findings.flatMap(({ severity, summary, waived }) =>
      severities.includes(severity) ? `${summary}${waived ? ' (Waived.)' : ''}` : [],
    );
  const exposure = findings.find(({ check }) => check === 'public-labels')?.summary;
  const sections: Record<string, (string | false | undefined)[]> = {
    Task: [plain(task)],
    Claim: [
      plain(`"${claim.name}", version ${claim.version}. ${claim.description} ${split.weakerClaim ?? ''}`.trim()),
      `**${plain(audit.headline)}**`,
      list(summaries('leak', 'unresolved')),
    ],
    Method: methodOf(card),
    Thresholds: thresholdsOf(card),
    Counts: [
      table(
        ['partition', 'assets', 'groups', 'leaked'],
        counts.map(({ name, assets, groups, leaked }) => [name, assets, groups, leaked]),
      ),
      table(
        ['class', ...names],
        labels.map(({ label, assets }) => [label, ...assets]),
      ),
    ],
    'Label guide': guideOf(card),
    Reviews: [tallyTable('verdict', 'edges and scenes', reviews) || 'No edge or scene has been reviewed.'],
    'Augmentation policy': augmentationOf(card),
    'Class weights': [
      classWeights.length > 0
        ? 'From the training partition alone: its labels, divided by the number of classes and by the count of the class.'
        : "None: there is no labelled `train` partition. With folds, compute them from each run's training folds.",
      table(
        ['class', 'weight'],
        classWeights.map(({ label, weight }) => [label, weight]),
      ),
    ],
    'Licences and consent': [
      'Unknown does not mean permitted.',
      tallyTable('licence', 'assets', licenses),
      tallyTable('consent', 'assets', consents),
    ],
    'What is public': [
      exposure ?? 'Nothing on record suggests that evaluation labels can be looked up in public.',
      'A public export holds totals, and for each asset a keyed ID, a keyed group and its partition. It holds no picture, path, name, label, key or attribute.',
    ],
    Limitations: [list(summaries('warning', 'limitation')) || 'None was found.'],
    Checksum: checksumOf(card),
  };
  const body = Object.entries(sections).flatMap(([title, blocks]) => [`## ${title}`, ...blocks.filter(Boolean)]);
  return `${[`# ${plain(split.name)}, version ${split.version}`, ...body, CARD_SIGNATURE].join('\n\n')}\n`;
}

function methodOf({ audit, settings, exclusions }: Card): (string | false)[] {
  const { strategy, seed, shares, ...rest } = settings ?? {};
  const aim = shares?.map(({ partition, share }) => `${partition} ${formatShare(share)}`).join(', ');
  const known = audit.coverage.filter(({ assets }) => assets > 0);
  return [
    settings
      ? plain(
          `Whole groups were assigned by the ${strategy} strategy with seed ${seed}${aim ? `, aiming at ${aim}` : ''}.`,
        )
      : 'The partitions are those that the dataset came with.',
    list(Object.entries(rest).map(([name, value]) => `${name}: ${JSON.stringify(value)}`)),
    table(
      ['left out', 'assets'],
      exclusions.map(({ reason, assets }) => [EXCLUSIONS[reason as Exclusion] ?? reason, assets]),
    ),
    `It was audited at revision ${audit.revision} of its catalog. The share of assets with each field: ${plain(known.map(({ field, share }) => `${field} ${formatShare(share)}`).join(', ') || 'none')}.`,
  ];
}

function thresholdsOf({ audit: { methods, detectors, claim } }: Card): (string | false)[] {
  const [columns, ...rows] = detectorRows(detectors);
  const byRule = claim.minCopyScore > 0 ? `from a score of ${claim.minCopyScore}` : 'once a rule confirms it';
  return [
    `A copy binds ${claim.copiesNeedReview ? 'only once a person has accepted it' : `${byRule}, or a person accepts it`}.`,
    table(
      ['method', 'rule', 'thresholds'],
      methods.map((each) => [each.method, each.description, describeThresholds(each)]),
    ),
    table(columns!, rows),
  ];
}

function guideOf({ labelGuide }: Card): (string | false)[] {
  if (!labelGuide) return ['None is on record for this split.'];
  const { name, version, sha256, classes, rules, disagreements } = labelGuide;
  return [
    `${plain(name)}, version ${version}, SHA-256 \`${sha256}\`.`,
    table(
      ['class', 'definition', 'anchor examples'],
      classes.map((each) => [each.name, each.definition, each.anchors.length]),
    ),
    list(rules),
    table(
      ['disagreement', 'resolution'],
      disagreements.map((each) => [each.case, each.resolution]),
    ),
  ];
}

function augmentationOf({ audit, augmented, settings }: Card): string[] {
  const found = audit.counts.flatMap(({ name }, i) =>
    augmented[i]! > 0 ? `${countOf(augmented[i]!, 'asset')} in ${name}` : [],
  );
  const policy = settings?.keepAugmented ? 'may be evaluated on' : 'are for training, unless their original is missing';
  return [
    plain(
      found.length > 0
        ? `Marked augmented or synthetic: ${found.join(', ')}.`
        : 'No asset is marked augmented or synthetic.',
    ),
    settings ? `Variants stay in the group of their original, and ${policy}.` : 'The dataset states no policy.',
  ];
}

function checksumOf({ frozen, audit }: Card): (string | false)[] {
  if (!frozen) return ['None: the split is not frozen, and may still change.'];
  return [
    `\`${frozen.checksum}\``,
    table(
      ['partition', 'checksum of content and annotations'],
      frozen.partitions.map(({ name, checksum }) => [name, checksum]),
    ),
    audit.split.redacted
      ? 'Some assets have been erased since the freeze, so a new export no longer gives these checksums.'
      : `Check an export with \`unseen verify DIR --expect ${frozen.checksum}\`.`,
  ];
}
