import type { Audit } from '../model/audit.js';
import { countOf, formatCount } from '../model/phrases.js';
import { formatShare } from '../model/share.js';
import { type Html, html } from './html.js';
import { table } from './table.js';

const MOST_PARTITIONS = 12;
const MOST_CLASSES = 20;
const MOST_OVERLAPS = 15;

/** A bar whose length is `length` of its track, of which the share `leaked` is marked. */
function bar(length: number, leaked = 0): Html {
  const percent = (share: number): string => (share * 100).toFixed(2);
  return html`<span class="track"><span class="bar" style="width:${percent(length)}%">${
    leaked > 0 && html`<span class="bar leaked" style="width:${percent(leaked)}%"></span>`
  }</span></span>`;
}

/** A tile for each partition, with its leaked share, and the pairs that share groups. */
export function partitionChart({ counts, overlaps }: Audit): Html {
  const tiles = counts.slice(0, MOST_PARTITIONS).map(({ name, assets, groups, leaked }, i) => {
    const state = leaked > 0 ? `${formatCount(leaked)} leaked (${formatShare(leaked / assets)})` : 'none leaked';
    return html`<div class="tile"><h3>${name}</h3>
<p><b>${formatCount(assets)}</b> ${assets === 1 ? 'asset' : 'assets'} in ${countOf(groups, 'group')}</p>
${bar(1, leaked / assets)}
<p class="${leaked > 0 ? 'alarm' : 'aside'}">${i === 0 ? 'the others are compared with it' : state}</p></div>`;
  });
  const rows = overlaps.slice(0, MOST_OVERLAPS).map(({ a, b, groups, assets }) => [a, b, groups, assets]);
  return html`<div class="tiles">${tiles}</div>
${counts.length > tiles.length && html`<p class="aside">The first ${tiles.length} of ${counts.length} partitions.</p>`}
${rows.length > 0 && table(['earlier partition', 'later partition', 'groups in both', 'their assets in the later'], rows, overlaps.length)}`;
}

/** Each class in each partition, scaled to the partition's largest class. */
export function classChart({ counts, labels }: Audit): Html {
  const partitions = counts.slice(0, MOST_PARTITIONS);
  const largest = partitions.map((_, i) => labels.reduce((most, { assets }) => Math.max(most, assets[i]!), 1));
  const rows = labels
    .slice(0, MOST_CLASSES)
    .map(({ label, assets, leaked }) => [
      label,
      ...partitions.map(
        (_, i) =>
          html`<span class="cell">${bar(assets[i]! / largest[i]!, leaked[i]! / (assets[i]! || 1))}<span>${formatCount(assets[i]!)}${
            leaked[i]! > 0 && html` <span class="alarm">(${formatCount(leaked[i]!)} leaked)</span>`
          }</span></span>`,
      ),
    ]);
  return table(['class', ...partitions.map(({ name }) => name)], rows, labels.length);
}

/** The share of assets that had each key. */
export function coverageChart({ coverage }: Audit): Html {
  const rows = coverage.map(
    ({ field, share }) =>
      html`<div class="${share === 0 ? 'aside' : ''}"><span>${field.replace('captured_at', 'capture time').replace('license', 'licence')}</span>${bar(share)}<span class="figure">${formatShare(share)}</span></div>`,
  );
  return html`<div class="coverage">${rows}</div>`;
}
