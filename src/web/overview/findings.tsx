import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { EvidenceDocument, type EvidenceQuery, type Severity } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { setParams, useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { inWords } from '../ui/names.js';
import { Badge, Card, type Tone } from '../ui/page.js';
import { PartitionTag } from '../ui/partitions.js';
import { asNode, PairTile, Tiles } from '../ui/pictures.js';
import { Prose } from '../ui/prose.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import type { Audit } from './verdict.js';

type Finding = Audit['findings'][number];
type EvidenceTable = NonNullable<EvidenceQuery['audit']['findings'][number]['table']>;

const TONES: Record<Severity, Tone> = {
  LEAK: 'bad',
  UNRESOLVED: 'warn',
  WARNING: 'warn',
  INFO: 'info',
  LIMITATION: 'plain',
};
const FIRST_PAIRS = 8;
const FIRST_ASSETS = 16;

export function Findings({ split, findings }: { split: string; findings: Finding[] }): ReactNode {
  const { finding: opened } = useParams();
  return (
    <Card title="Findings" note="Gravest first" flush>
      {findings.length === 0 && <Empty title="Nothing was found" />}
      {findings.map((finding) => {
        const place = findings.filter(({ check }) => check === finding.check).indexOf(finding);
        const key = `${finding.check}.${place}`;
        const isOpen = key === opened;
        return (
          <div key={key} className="finding">
            <button
              type="button"
              aria-expanded={isOpen}
              onClick={() => setParams({ finding: isOpen ? undefined : key })}
            >
              <span>
                <Badge tone={TONES[finding.severity]}>{inWords(finding.severity)}</Badge>
              </span>
              <span>{finding.summary}</span>
              <span className="muted number">{finding.assetCount > 0 && countOf(finding.assetCount, 'asset')}</span>
              <ChevronRight />
            </button>
            {isOpen && <Evidence split={split} finding={finding} place={place} />}
          </div>
        );
      })}
    </Card>
  );
}

function Evidence({ split, finding, place }: { split: string; finding: Finding; place: number }): ReactNode {
  const query = useApi(EvidenceDocument, { split, claim: useScope().chosenClaim, check: finding.check });
  const [isWhole, setWhole] = useState(false);
  return (
    <div className="evidence stack">
      <p>
        <strong>What to do.</strong> <Prose>{finding.remedy}</Prose> <code className="muted">{finding.check}</code>
      </p>
      <Loaded query={query}>
        {({ audit }) => {
          const { pairs = [], assets, table } = audit.findings[place] ?? {};
          const nodes = assets?.nodes.slice(0, isWhole ? undefined : FIRST_ASSETS).map(asNode) ?? [];
          return (
            <>
              {pairs.length > 0 && <h3>Examples</h3>}
              <ul className="pairs">
                {pairs.slice(0, isWhole ? undefined : FIRST_PAIRS).map(({ a, b, edge, relation }) => (
                  <PairTile key={`${a.asset.id} ${b.asset.id}`} a={a.asset} b={b.asset} edgeId={edge?.id}>
                    <span className="pair muted small">
                      <PartitionTag name={a.partition} />
                      <PartitionTag name={b.partition} />
                    </span>
                    <span className="muted small">{relation}</span>
                  </PairTile>
                ))}
              </ul>
              {table && <Detail table={table} />}
              {nodes.length > 0 && (
                <h3>
                  Assets{nodes.length < finding.assetCount && `: ${nodes.length} of ${formatCount(finding.assetCount)}`}
                </h3>
              )}
              <Tiles nodes={nodes} small />
              {!isWhole && (pairs.length > FIRST_PAIRS || finding.assetCount > FIRST_ASSETS) && (
                <button type="button" className="button more" onClick={() => setWhole(true)}>
                  Show more
                </button>
              )}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

function Detail({ table: { columns, rows, rowCount } }: { table: EvidenceTable }): ReactNode {
  return (
    <div className="card flush">
      <Table head={columns} capped>
        {rows.map((row) => (
          <tr key={JSON.stringify(row)}>
            {columns.map((column, i) => (
              <td key={column}>{row[i]}</td>
            ))}
          </tr>
        ))}
        {rowCount > rows.length && (
          <tr>
            <td colSpan={columns.length} className="muted">
              and {formatCount(rowCount - rows.length)} more
            </td>
          </tr>
        )}
      </Table>
    </div>
  );
}
