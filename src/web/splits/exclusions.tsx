import type { ReactNode } from 'react';
import { formatCount } from '../../model/phrases.js';
import { Card } from '../ui/page.js';
import { Table } from '../ui/table.js';

export function Exclusions({
  exclusions,
}: {
  exclusions: { reason: string; meaning: string; assets: number }[];
}): ReactNode {
  if (exclusions.length === 0) return null;
  return (
    <Card title="Left out" flush>
      <Table head={['Why', { number: 'Assets' }]}>
        {exclusions.map(({ reason, meaning, assets }) => (
          <tr key={reason}>
            <td className="sentence">{meaning}</td>
            <td className="number">{formatCount(assets)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
