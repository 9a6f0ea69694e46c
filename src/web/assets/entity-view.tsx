import type { ReactNode } from 'react';
import { EntityDocument } from '../api/generated.js';
import { usePages } from '../api/hooks.js';
import { useParams } from '../shell/address.js';
import { To } from '../ui/links.js';
import { inWords } from '../ui/names.js';
import { Card, Page } from '../ui/page.js';
import { Tiles } from '../ui/pictures.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { Provenance } from './provenance.js';

export function EntityView(): ReactNode {
  const { id = '' } = useParams();
  const pages = usePages(EntityDocument, { id }, ({ entity }) => entity?.members);
  const entity = pages.data?.first.entity;
  const title = entity ? `${inWords(entity.kind)} ${entity.key}` : id || 'Entity';
  const actions = entity && (
    <>
      <To className="button" path="/why" params={{ a: id }}>
        Trace
      </To>
      {entity.kind === 'scene' && (
        <To className="button" path="/review" params={{ item: id }}>
          Review
        </To>
      )}
    </>
  );
  return (
    <Page title={title} under={['/assets', 'Assets']} actions={actions} scoped>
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
