import type { ReactNode } from 'react';
import { formatShare } from '../../model/share.js';
import type { CheckOutcome } from '../api/generated.js';
import { inWords } from '../ui/names.js';
import { Badge, Card, type Tone } from '../ui/page.js';
import { Table } from '../ui/table.js';
import type { Audit } from './verdict.js';

const TONES: Record<CheckOutcome, Tone> = { FOUND: 'warn', PASSED: 'good', UNTESTED: 'plain' };

/** What the verdict can speak for. */
export function Checks({ audit: { checks, coverage } }: { audit: Audit }): ReactNode {
  const tally = Object.keys(TONES).map(
    (outcome) => `${checks.filter((check) => check.outcome === outcome).length} ${outcome.toLowerCase()}`,
  );
  return (
    <div className="columns level">
      <Card title="Checks" note={tally.join(' · ')} flush>
        <Table head={['Check', 'Outcome']} capped>
          {checks.map(({ check, title, method, outcome }) => (
            <tr key={check}>
              <th scope="row">
                {title}
                <p className="muted small">{method}</p>
              </th>
              <td>
                <Badge tone={TONES[outcome]}>{inWords(outcome)}</Badge>
              </td>
            </tr>
          ))}
        </Table>
      </Card>
      <Card title="Coverage" note="What “clean” can speak for">
        <ul className="meters">
          {coverage.map(({ field, share }) => (
            <li key={field}>
              <span className="clip">{field}</span>
              <progress value={share} aria-label={field} />
              <span className="number">{formatShare(share)}</span>
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}
