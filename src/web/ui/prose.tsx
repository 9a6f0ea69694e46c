import type { ReactNode } from 'react';

/** A message of the server's, with what it puts in backticks set as code. */
export function Prose({ children }: { children: string }): ReactNode {
  return children.split(/`([^`]+)`/).map((part, place) => (place % 2 === 1 ? <code key={place}>{part}</code> : part));
}
