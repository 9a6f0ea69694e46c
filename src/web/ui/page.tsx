import type { ReactNode } from 'react';
import type { SplitHeadFragment } from '../api/generated.js';
import { setParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Select } from './controls.js';
import { To } from './links.js';
import { Prose } from './prose.js';

interface PageProps {
  title: string;
  /** The list that this view is an item of. */
  under?: [path: string, name: string];
  /** Whether the view depends on the split and the claim. */
  scoped?: boolean;
  /** Whether it fills the window and scrolls its own parts. */
  fills?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, under, scoped, fills, actions, children }: PageProps): ReactNode {
  return (
    <>
      <title>{`${title} · Unseen`}</title>
      <div className="page-head">
        {under && (
          <To className="crumb" path={under[0]}>
            {under[1]}
          </To>
        )}
        <h1 className="clip">{title}</h1>
        {actions}
        {scoped && <ScopeChoice />}
      </div>
      <div className={fills ? 'page-body fills' : 'page-body'}>
        {fills ? children : <div className="stack">{children}</div>}
      </div>
    </>
  );
}

export function splitOptions(versions: readonly SplitHeadFragment[]): [string, string][] {
  return versions.map(({ id, state }) => [id, `${id} · ${state.toLowerCase()}`]);
}

function ScopeChoice(): ReactNode {
  const { versions, split, head, claims, claim } = useScope();
  return (
    <div className="row">
      {split && (
        <Select
          label="Split"
          options={splitOptions(versions)}
          value={head?.id ?? split}
          onChange={(chosen) => setParams({ split: chosen })}
        />
      )}
      <Select
        label="Claim"
        options={claims.map(({ name }) => [name, name])}
        value={claim}
        onChange={(chosen) => setParams({ claim: chosen })}
      />
    </div>
  );
}

interface CardProps {
  title: string;
  note?: ReactNode;
  /** Its content reaches the edges, as a table's does. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, note, flush, children }: CardProps): ReactNode {
  return (
    <section className={flush ? 'card flush' : 'card'} aria-label={title}>
      <div className="card-head">
        <h2>{title}</h2>
        {note !== undefined && <div className="muted row">{note}</div>}
      </div>
      {children}
    </section>
  );
}

/** Named values. Those that are blank are left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(([name, value], place) =>
        value || value === 0 ? (
          <div key={place}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

export type Tone = 'bad' | 'warn' | 'good' | 'info' | 'plain';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Notes({ notes }: { notes: readonly (string | null | undefined | false)[] }): ReactNode {
  return [...new Set(notes)].filter(Boolean).map((note) => (
    <p key={String(note)} className="notice warn">
      <Prose>{String(note)}</Prose>
    </p>
  ));
}

export function When({ at }: { at: string }): ReactNode {
  return <time dateTime={at}>{new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}</time>;
}
