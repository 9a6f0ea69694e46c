import { Args, ArgsType, Field, Int } from 'type-graphql';
import { shortDigest } from '../model/digest.js';
import { UserError } from '../model/errors.js';
import { type Order, type Position, readCursor, writeCursor } from './cursor.js';
import { type ArgDecorator, field, objectType, optional } from './decorators.js';

const DEFAULT_PAGE_SIZE = 50;

@ArgsType()
export class PageArgs {
  @Field(() => Int, { description: 'The most items to give.', defaultValue: DEFAULT_PAGE_SIZE }) first!: number;
  @optional(String, 'The `endCursor` of the page before.') after?: string;
}

export function pageArgs(): ArgDecorator {
  return Args(() => PageArgs);
}

@objectType('PageInfo', 'Where a page ends.')
export class PageInfoType {
  @field(Boolean, 'Whether more items follow.') hasNextPage!: boolean;
  @optional(String, 'Pass it as `after` for the next page. Null when the page is empty.') endCursor?: string;
}

export interface Connection<Item> {
  nodes: readonly Item[];
  pageInfo: PageInfoType;
  /** A function is called only if the request asks for the count. */
  totalCount?: number | (() => Promise<number>);
}

/** The type of a page of `itemType`. A list that cannot be counted without reading all of it has no `totalCount`. */
export function connectionType(name: string, itemType: object, { counted = true } = {}): object {
  class ConnectionType {
    @field([itemType], 'The items of this page.') nodes!: unknown[];
    @field(PageInfoType, 'Where this page ends.') pageInfo!: PageInfoType;
  }
  if (counted) field(Int, 'How many items all the pages hold.')(ConnectionType.prototype, 'totalCount');
  objectType(`${name}Connection`, `One page of a list of ${name} objects.`)(ConnectionType);
  return ConnectionType;
}

/** A list that the store pages by key. */
export interface KeyedList<Item, Key> extends Order {
  positionOf(item: Item): Position;
  keyAt(position: Position): Key;
}

/** A list in the order of node numbers: oldest first. */
export function byNumber<Item>(list: string, noOf: (item: Item) => number): KeyedList<Item, number> {
  return { list, types: ['number'], positionOf: (item) => [noOf(item)], keyAt: ([no]) => no as number };
}

/** Reads one page. Its cursor stays good whatever is added to or taken from the list. */
export async function pageOf<Item, Key>(
  order: KeyedList<Item, Key>,
  { first, after }: PageArgs,
  read: (page: { after?: Key; limit: number }) => Promise<readonly Item[]>,
  totalCount?: () => Promise<number>,
): Promise<Connection<Item>> {
  const key = after === undefined ? undefined : order.keyAt(readCursor(order, after));
  const items = await read({ after: key, limit: first + 1 });
  const nodes = items.slice(0, first);
  const endCursor = nodes.length > 0 ? writeCursor(order, order.positionOf(nodes.at(-1)!)) : undefined;
  return { nodes, pageInfo: { hasNextPage: items.length > first, endCursor }, totalCount };
}

/** One page of a list that is held whole. The next resumes after the same item, wherever in the list it is by then. */
export function sliceOf<Item>(
  list: string,
  items: readonly Item[],
  { first, after }: PageArgs,
  idOf: (item: Item) => string | number,
): Connection<Item> {
  const order: Order = { list, types: ['number', 'string'] };
  const markOf = (item: Item): string => shortDigest(String(idOf(item)));
  let start = 0;
  if (after !== undefined) {
    const [place, mark] = readCursor(order, after) as [number, string];
    const isMarked = (item: Item | undefined): boolean => item !== undefined && markOf(item) === mark;
    start = (isMarked(items[place]) ? place : items.findIndex(isMarked)) + 1;
    if (start === 0) throw staleCursor(`The item that the last page ended at has left this list of ${list}.`);
  }
  const nodes = items.slice(start, start + first);
  const end = start + nodes.length;
  const endCursor = nodes.length > 0 ? writeCursor(order, [end - 1, markOf(nodes.at(-1)!)]) : undefined;
  return { nodes, pageInfo: { hasNextPage: end < items.length, endCursor }, totalCount: items.length };
}

/** The same page with each item replaced by what `load` gives for it. */
export async function loadPage<Item, Loaded>(
  page: Connection<Item> | Promise<Connection<Item>>,
  load: (item: Item) => Loaded | Promise<Loaded>,
): Promise<Connection<Loaded>> {
  const { nodes, ...rest } = await page;
  return { ...rest, nodes: await Promise.all(nodes.map(load)) };
}

export function staleCursor(message: string): UserError {
  return new UserError(
    'STALE_CURSOR',
    message,
    'Start again without after, or read every page at one revision with @at.',
  );
}
