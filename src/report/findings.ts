import type { Audit, EvidencePair, Finding } from '../model/audit.js';
import { formatCount } from '../model/phrases.js';
import { type Html, html } from './html.js';
import { type Gallery, pairList } from './pairs.js';
import { table } from './table.js';

const MOST_ROWS = 10;
const MOST_IDS = 5;

/** The pairs that the page shows of a finding, which bounds its size. */
export function shownPairs({ check, severity, evidence: { pairs = [] } }: Finding): EvidencePair[] {
  if (check === 'strongest-matches') return pairs.filter(({ review }, i) => i < 6 || review);
  return pairs.slice(0, severity === 'leak' || severity === 'unresolved' ? 6 : 4);
}

function evidenceOf(finding: Finding, gallery: Gallery): Html | undefined {
  const { table: facts } = finding.evidence;
  const pairs = shownPairs(finding);
  if (facts || pairs.length > 0) {
    return html`${pairList(pairs, gallery)}${facts && table(facts.columns, facts.rows.slice(0, MOST_ROWS), facts.rowCount)}`;
  }
  const ids = finding.assets.slice(0, MOST_IDS);
  if (ids.length === 0) return undefined;
  const more = finding.assetCount - ids.length;
  return html`<p class="id">${ids.map((id) => html`${id}<br>`)}${more > 0 && `and ${formatCount(more)} more`}</p>`;
}

/** One finding: what, how it was detected, the evidence and the remedy. Evidence that decides nothing is folded. */
export function findingArticle(audit: Audit, finding: Finding, gallery: Gallery): Html {
  const { check, severity, summary, remedy, waived } = finding;
  const { title, method } = audit.checks.find((each) => each.check === check)!;
  const evidence = audit.public ? undefined : evidenceOf(finding, gallery);
  // The checks after it say why the groups cross, and show the same pictures.
  const isExplained = check === 'shared-group' && audit.findings.filter((each) => each.severity === 'leak').length > 1;
  const isOpen = (severity === 'leak' && !isExplained) || severity === 'unresolved';
  return html`<article class="${severity}">
<h3><span class="badge">${waived ? 'waived' : severity}</span> ${title} <code class="aside">${check}</code></h3>
<p>${summary}</p>
${remedy !== '' && html`<p><b>Remedy.</b> ${remedy}</p>`}
<details ${isOpen && html`open`}><summary>${evidence ? 'Method and evidence' : 'Method'}</summary><p class="aside">${method}</p>${evidence}</details>
</article>`;
}
