import type { ReactNode } from 'react';

interface TableProps {
  head: readonly (string | { number: ReactNode })[];
  /** It scrolls within a fixed height. */
  capped?: boolean;
  children: ReactNode;
}

export function Table({ head, capped, children }: TableProps): ReactNode {
  return (
    <div className={capped ? 'table capped' : 'table'}>
      <table>
        <thead>
          <tr>
            {head.map((column, place) => (
              <th key={place} scope="col" className={typeof column === 'string' ? undefined : 'number'}>
                {typeof column === 'string' ? column : column.number}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
