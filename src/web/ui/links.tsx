import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { type Params, scopedAddress } from '../shell/address.js';

type AnchorProps = Omit<ComponentProps<'a'>, 'ref'>;

/** A link to another view, which keeps the chosen split and claim. */
export function To({ path, params, ...props }: { path: string; params?: Params } & AnchorProps): ReactNode {
  return <Link href={scopedAddress(path, params, useSearch())} {...props} />;
}

/** A link to an asset or, given another kind, to an entity. */
export function NodeLink({ id, kind = 'asset', ...props }: { id: string; kind?: string } & AnchorProps): ReactNode {
  return (
    <To path={kind === 'asset' ? '/asset' : '/entity'} params={{ id }} title={id} {...props}>
      {props.children ?? id}
    </To>
  );
}

/** What follows an ID's last slash, for where there is little room. */
export function shortName(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1) || id;
}

const LONGEST_NAME = 44;

/** A sentence with the long ones among these IDs cut down to the start of their names, for where the IDs stand beside it. */
export function abridge(sentence: string, ...ids: string[]): string {
  return ids.reduce((text, id) => {
    if (id.length <= LONGEST_NAME) return text;
    const name = shortName(id);
    return text.replaceAll(id, () => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name));
  }, sentence);
}
