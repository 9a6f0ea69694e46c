import type { ReactNode } from 'react';
import { EntityDocument } from '../api/generated.js';
import { usePages } from '../api/hooks.js';
import { useParams } from '../shell/address.js';
import { Card, Page } from '../ui/page.js';
import { Tiles } from '../ui/pictures.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { Provenance } from './provenance.js';

export function EntityView(): ReactNode {
  const { id = '' } = useParams();
  const pages = usePages(EntityDocument, { id }, ({ entity }) => entity?.members);
  return (
    <Page title={id || 'Entity'} under={['/assets', 'Assets']} scoped>
      <Loaded query={pages}>
        {({ first, items }) =>
          first.entity ? (
            <>
              <Provenance id={id} isEntity />
              <Card title="Members" note="Linked straight to it">
                {items.length === 0 && <Empty title="It has no members" />}
                <Tiles nodes={items} />
                <ShowMore pages={pages} />
              </Card>
            </>
          ) : (
            <Empty title="There is no such entity">Identities need the reviewer role.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
