import type { ReactNode } from 'react';
import { LineageDocument } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { NodeLink } from '../ui/links.js';
import { abridge, inWords, keyOf } from '../ui/names.js';
import { Badge, Card } from '../ui/page.js';
import { Thumbnail, Tiles } from '../ui/pictures.js';
import { Loaded } from '../ui/states.js';
import { StatusBadge } from '../ui/status.js';

/** All that an asset or entity comes from and, for an asset, all that is derived from it. */
export function Provenance({ id, isEntity }: { id: string; isEntity?: boolean }): ReactNode {
  const query = useApi(LineageDocument, { id, withDescendants: !isEntity });
  // Most entities are in no other, and that is not worth a card.
  if (isEntity && !query.error && !query.data?.lineage.ancestors.length) return null;
  return (
    <Card title="Provenance" note="Nearest first">
      <Loaded query={query}>
        {({ lineage: { ancestors, descendants = [], truncated } }) => (
          <>
            {ancestors.length === 0 && <p className="muted">Nothing is known of where it comes from.</p>}
            <ol className="chain">
              {ancestors.map(({ depth, sentence, to, link }) => (
                <li key={sentence}>
                  <Thumbnail asset={to.asset} />
                  <div className="grow">
                    <div className="row wrap">
                      <NodeLink id={to.id} kind={to.kind} className="clip name">
                        {to.asset ? to.id : keyOf(to.id)}
                      </NodeLink>
                      <Badge>{inWords(link?.kind ?? to.kind)}</Badge>
                      {link?.inferred && <Badge>Inferred</Badge>}
                      {link && link.status !== 'CONFIRMED' && <StatusBadge status={link.status} />}
                      {depth > 1 && <span className="muted small number">{depth} links away</span>}
                    </div>
                    <p className="muted">{abridge(sentence, id)}</p>
                  </div>
                </li>
              ))}
            </ol>
            {truncated.includes('ancestors') && <p className="muted">The chain goes on from the last of these.</p>}
            {descendants.length > 0 && (
              <>
                <h3>Derived from it{truncated.includes('descendants') && `: the nearest ${descendants.length}`}</h3>
                <Tiles nodes={descendants.map(({ to }) => to)} small />
              </>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
