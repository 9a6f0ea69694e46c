import { UserError } from '../model/errors.js';

/** A place in a list's order. */
export type Position = readonly (number | string)[];

/** How a list is ordered: its name, which keeps its cursors out of other lists, and the types of a position. */
export interface Order {
  list: string;
  types: readonly ('number' | 'string')[];
}

const LARGEST_NUMBER = 2 ** 31 - 1;

export function writeCursor({ list }: Order, position: Position): string {
  return Buffer.from(JSON.stringify([list, ...position])).toString('base64url');
}

/** Takes only what `writeCursor` could have given for this order. */
export function readCursor(order: Order, cursor: string): Position {
  const position = parse(cursor).slice(1) as Position;
  const fits = (part: unknown, i: number): boolean =>
    order.types[i] === 'string'
      ? typeof part === 'string'
      : Number.isInteger(part) && (part as number) >= 0 && (part as number) <= LARGEST_NUMBER;
  if (position.length === order.types.length && position.every(fits) && writeCursor(order, position) === cursor) {
    return position;
  }
  throw new UserError(
    'INVALID_CURSOR',
    `That is not a cursor of this list of ${order.list}.`,
    "Pass the list's pageInfo.endCursor unchanged, or leave out after for the first page.",
  );
}

function parse(cursor: string): unknown[] {
  try {
    const parts: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    return Array.isArray(parts) ? parts : [];
  } catch {
    return [];
  }
}
