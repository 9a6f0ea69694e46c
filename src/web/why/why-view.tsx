import './why.css';
import type { ReactNode } from 'react';
import { WhyDocument, WhyPlacedDocument } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { setParams, useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Segments } from '../ui/controls.js';
import { To } from '../ui/links.js';
import { abridge, inWords } from '../ui/names.js';
import { Badge, Card, Notes, Page } from '../ui/page.js';
import { asNode, Thumbnail, Tiles } from '../ui/pictures.js';
import { Empty, Loaded } from '../ui/states.js';
import { AssetPicker } from './asset-picker.js';
import { Path } from './path.js';

const QUESTIONS = [
  ['', 'Two assets'],
  ['placed', 'An asset in a split'],
] as const;

export function WhyView(): ReactNode {
  const { ask = '', a, b } = useParams();
  const { split } = useScope();
  const questions = (
    <Segments label="Question" options={QUESTIONS} value={ask} onChange={(to) => setParams({ ask: to })} />
  );
  return (
    <Page title="Why" scoped actions={questions}>
      <div className="pickers">
        <AssetPicker label={ask ? 'Asset' : 'First asset'} value={a} onPick={(id) => setParams({ a: id })} />
        {!ask && <AssetPicker label="Second asset" value={b} onPick={(id) => setParams({ b: id })} />}
      </div>
      {!ask &&
        (a && b ? (
          <Joined a={a} b={b} />
        ) : (
          <Empty title="Pick two assets">
            You will see the path that puts them in one group, or what would join them.
          </Empty>
        ))}
      {ask && !split && <Empty title="This catalog has no split" />}
      {ask &&
        split &&
        (a ? (
          <Placed asset={a} split={split} />
        ) : (
          <Empty title="Pick an asset">You will see why {split} put it where it is, or left it out.</Empty>
        ))}
    </Page>
  );
}

function Joined({ a, b }: { a: string; b: string }): ReactNode {
  const query = useApi(WhyDocument, { a, b, claim: useScope().claim });
  return (
    <Loaded query={query}>
      {({ ends, why: { sentence, sameGroup, groupOfA, steps, wouldJoin, other, complete } }) => (
        <>
          <Card
            title={sameGroup ? 'In one group' : 'In different groups'}
            note={
              sameGroup &&
              groupOfA && (
                <To path="/group" params={{ id: groupOfA }}>
                  Open the group
                </To>
              )
            }
          >
            <p className="lead">{abridge(sentence, a, b)}</p>
            {steps.length === 0 && <Tiles nodes={ends.flatMap((asset) => (asset ? asNode(asset) : []))} />}
            <Notes notes={[!complete && 'The search for what would join them was cut short.']} />
            <Path steps={steps} />
          </Card>
          {wouldJoin.map((path) => (
            <Card key={path.sentence} title="What would join them">
              <p className="lead">{path.sentence}</p>
              <Path steps={path.steps} />
            </Card>
          ))}
          {other.map((step) => (
            <Card key={step.sentence} title="Evidence that joins nothing">
              <Path steps={[step]} />
            </Card>
          ))}
        </>
      )}
    </Loaded>
  );
}

function Placed({ asset, split }: { asset: string; split: string }): ReactNode {
  const query = useApi(WhyPlacedDocument, { asset, split });
  return (
    <Loaded query={query}>
      {({ whyPlaced: { asset: placed, sentence, claim, revision, reasons, reviews, changes } }) => (
        <>
          <Card title="Placement" note={`Claim “${claim.name}”, as of revision ${revision}`}>
            <div className="row placed">
              <Thumbnail asset={placed} />
              <p className="lead grow">{abridge(sentence, placed.id)}</p>
            </div>
          </Card>
          {reasons.map((reason) => (
            <Card key={reason.split.id + reason.sentence} title={`Decided in ${reason.split.id}`}>
              <p>{reason.sentence}</p>
              <Path steps={reason.steps} />
            </Card>
          ))}
          {reviews.length > 0 && (
            <Card title="Reviews at its group">
              {reviews.map((review) => (
                <p key={review.sentence}>{review.sentence}</p>
              ))}
            </Card>
          )}
          {changes.map((change) => (
            <Card
              key={change.sentence}
              title="Changed since"
              note={<Badge tone={change.kind === 'LEAK' ? 'bad' : 'info'}>{inWords(change.kind)}</Badge>}
            >
              <p>{change.sentence}</p>
              <Path steps={change.steps} />
            </Card>
          ))}
        </>
      )}
    </Loaded>
  );
}
