import { previewsOf } from '../catalog/audit/previews.js';
import type { Catalog } from '../catalog/core/catalog.js';
import { type Audit, isOpen, type Preview, type Severity } from '../model/audit.js';
import { commandLine } from '../model/command-line.js';
import { countOf } from '../model/phrases.js';
import { classChart, coverageChart, partitionChart } from './charts.js';
import { findingArticle, shownPairs } from './findings.js';
import { type Content, Html, html } from './html.js';
import { describeThresholds, detectorRows } from './methods.js';
import { Gallery, shotsOf } from './pairs.js';
import { STYLE } from './style.js';
import { table } from './table.js';

/** The page runs no script and asks for nothing, whatever a file's name may hold. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** Is in every report, so that an earlier one can be told from a file of the user's. */
export const REPORT_SIGNATURE = '<meta name="generator" content="Unseen">';

const OUTCOMES = { found: 'found', passed: 'passed', untested: 'no data' };

/** One self-contained HTML page for an audit. Its size does not grow with the dataset's. A public one has no pictures. */
export async function auditReport(catalog: Catalog, audit: Audit): Promise<string> {
  const shots = audit.findings.flatMap(shownPairs).flatMap(shotsOf);
  return renderPage(audit, await previewsOf(catalog, audit, shots)).markup;
}

function section(title: string, ...content: Content[]): Html {
  return html`<section><h2>${title}</h2>${content}</section>`;
}

function renderPage(audit: Audit, previews: ReadonlyMap<string, Preview>): Html {
  const gallery = new Gallery(previews);
  const findings = (title: string, ...severities: Severity[]): Content => {
    const chosen = audit.findings.filter(({ severity }) => severities.includes(severity));
    return chosen.length > 0 && section(title, ...chosen.map((finding) => findingArticle(audit, finding, gallery)));
  };
  const steps = audit.next.map(({ args, purpose }) => html`<p>${purpose}:</p><code>${commandLine(args)}</code>`);
  const limitations = audit.findings
    .filter(({ severity }) => severity === 'limitation')
    .map(({ summary, remedy }) => html`<li>${summary} <span class="aside">${remedy}</span></li>`);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">${new Html(REPORT_SIGNATURE)}
<title>Leakage audit of ${audit.split.name}: ${audit.verdict}</title><style>${new Html(STYLE)}</style></head>
<body>${verdictHeader(audit)}<main>
${partitionChart(audit)}
${steps.length > 0 && section('What to run next', html`<div class="steps">${steps}</div>`)}
${findings('What the verdict rests on', 'leak', 'unresolved')}
${audit.labels.length > 0 && section('Assets by class', classChart(audit))}
${findings('What weakens the evaluation', 'warning')}
${findings('Worth knowing', 'info')}
${section('What this audit cannot tell', html`<p>It can follow only the keys that the assets have:</p>`, coverageChart(audit), html`<ul>${limitations}</ul>`)}
${section('What was tested', testedTables(audit))}
</main><footer class="aside">Made by Unseen. A group is a set of assets that must stay on one side: copies of one picture, and whatever
else the claim binds. An asset has leaked when its group, or a picture that contains it, also reaches an earlier partition.
${audit.public && 'This is the public form: classes are numbered, and names, paths, keys and pictures are left out.'}</footer>
${gallery.definitions()}</body></html>
`;
}

function verdictHeader({ verdict, headline, split, claim, revision, waivers, findings }: Audit): Html {
  const open = verdict === 'leaking' ? findings.filter(isOpen) : [];
  const [word, ...rest] = headline.split(' ');
  const state = { IMPORTED: "the dataset's own partitions", DRAFT: 'a draft', FROZEN: 'frozen' }[split.state];
  return html`<header class="${verdict}"><p class="aside">Leakage audit</p>
<h1><b>${word}</b> ${rest.join(' ')}</h1>
<dl><dt>Split</dt><dd><b>${split.name}</b>, version ${split.version}, ${state}${split.redacted && ', redacted since'}; catalog revision ${revision}</dd>
<dt>Claim</dt><dd><b>${claim.name}</b>. ${claim.description} ${split.weakerClaim}</dd>
${open.length > 0 && html`<dt>Still open</dt><dd>${open.map(({ summary }) => html`<div>${summary}</div>`)}</dd>`}
${waivers.length > 0 && html`<dt>Waived</dt><dd>${waivers.join(', ')}</dd>`}</dl></header>`;
}

function testedTables({ checks, methods, detectors }: Audit): Html {
  const count = (outcome: string): number => checks.filter((each) => each.outcome === outcome).length;
  const rows = checks.map(({ check, title, method, outcome }) => [
    html`${title}<br><code class="aside">${check}</code>`,
    html`<code>${OUTCOMES[outcome]}</code>`,
    method,
  ]);
  const ways = methods.map((each) => [html`<code>${each.method}</code>`, each.description, describeThresholds(each)]);
  const [columns, ...edges] = detectorRows(detectors);
  return html`<p>Of ${countOf(checks.length, 'check')}, ${count('found')} found something, ${count('passed')} passed, and ${count('untested')} had no data to test.</p>
<details><summary>Every check, with its method and outcome</summary>${table(['check', 'outcome', 'method'], rows)}</details>
<details><summary>How pictures were compared, and at what thresholds</summary>${table(['method', 'rule', 'thresholds'], ways)}${edges.length > 0 && table(columns!, edges)}</details>`;
}
