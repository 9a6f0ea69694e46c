import type { DeliveredLink, DeliveredRow } from '../../model/delivery.js';
import { isBlankKey, isBuiltInKind } from '../../model/entity.js';
import type { LinkDetail, Origin } from '../../model/link.js';
import { normalisePartition } from '../../model/partition.js';
import { isRounded, parseBoolean, parseFrame, parseLabels, parseList, parseSeconds, unshield } from './cells.js';
import { type DateOrder, parseDate } from './dates.js';
import type { Field } from './field-names.js';
import type { ColumnMap } from './map-columns.js';

/** Where cells come from, and where to report on them. */
export interface CellSource {
  /** The name of each cell's column or placeholder. */
  columns: readonly string[];
  origin: Origin;
  /** Counts by field, added to. */
  blankKeys: Record<string, number>;
  dateOrder(field: Field): DateOrder | undefined;
  refuse(row: DeliveredRow, problem: string, remedy: string): void;
}

/** Puts cells into a row: facts replace the row's own, links are added. `line` is where the cells were read. */
export type FieldWriter = (row: DeliveredRow, cells: readonly string[], line?: number) => void;

type Setter = (row: DeliveredRow, cell: string, line?: number) => void;

const POSITIONS = new Set<Field>(['frame', 'start', 'end']);
const DETAILS = new Set<Field>([...POSITIONS, 'operation', 'region']);
const MOST_REMEMBERED = 10_000;

/** Compiles a mapping once, so that each row costs one call a field. `path` is left to the caller. */
export function compileFields(mapped: ColumnMap, source: CellSource): FieldWriter {
  // Details go last, since they belong to links.
  const steps = [...mapped]
    .filter(([field]) => field !== 'path')
    .sort(([a], [b]) => Number(DETAILS.has(a)) - Number(DETAILS.has(b)))
    .map(([field, index]) => ({ index, set: setterOf(field, source.columns[index]!, source) }));
  return (row, cells, line) => {
    for (const { index, set } of steps) set(row, unshield(cells[index]!), line);
  };
}

/** Sets an attribute, whatever its name: a column may be called `__proto__`. */
export function setAttribute(row: DeliveredRow, name: string, value: string): void {
  if (name === '__proto__') row.facts.attributes = { ...row.facts.attributes, [name]: value };
  else if (row.facts.attributes) row.facts.attributes[name] = value;
  else row.facts.attributes = { [name]: value };
}

function setterOf(field: Field, column: string, source: CellSource): Setter {
  /** Skips blank cells, and refuses those that `parse` cannot read. */
  const typed =
    <Value>(
      parse: (cell: string) => Value | undefined,
      form: string,
      set: (row: DeliveredRow, value: Value) => void,
    ): Setter =>
    (row, cell) => {
      if (isBlank(cell)) return;
      const value = parse(cell);
      if (value !== undefined) set(row, value);
      else source.refuse(row, `${column} is ${JSON.stringify(cell)}`, `Write ${column} as ${form}, or leave it empty.`);
    };
  const text = (set: (row: DeliveredRow, value: string) => void): Setter => typed((cell) => cell, 'text', set);

  switch (field) {
    case 'id':
      return (row, cell) => {
        refuseRounded(row, cell, column, source);
        if (cell !== '') row.id = cell.normalize();
      };
    case 'label': {
      const labelsOf = remembering((cell) => parseLabels(cell, /(labels|classes|tags)$/i.test(column)));
      return (row, cell) => {
        const labels = labelsOf(cell);
        if (labels.length === 0) return;
        row.facts.labels = labels;
        if (row.facts.labelCounts) delete row.facts.labelCounts;
      };
    }
    case 'split': {
      const prefix = (cell: string): string => (/fold/i.test(column) && /^\d+$/.test(cell) ? 'fold' : '');
      const partitionOf = remembering((cell) => (isBlank(cell) ? '' : prefix(cell) + normalisePartition(cell)));
      return (row, cell) => {
        const partition = partitionOf(cell);
        if (partition !== '') row.partition = partition;
      };
    }
    case 'augmented':
      return typed(parseBoolean, 'true or false', (row, value) => {
        if (value) row.facts.augmented = true;
      });
    case 'sha256':
      return typed(
        (cell) => /^(?:sha256:)?([\da-f]{64})$/.exec(cell.toLowerCase())?.[1],
        '64 hexadecimal digits',
        (row, value) => (row.facts.sha256 = value),
      );
    case 'annotator':
      return text((row, value) => (row.facts.annotator = value));
    case 'license':
    case 'consent':
      // "None" and "unknown" are answers here.
      return (row, cell) => {
        if (cell !== '') row.facts[field] = cell;
      };
    case 'captured_at':
    case 'labelled_at':
      return dateSetter(field, column, source);
    case 'frame':
      return typed(parseFrame, 'a whole number', (row, value) => setDetail(row, field, value, source.origin));
    case 'start':
    case 'end':
      return typed(parseSeconds, 'seconds or h:mm:ss', (row, value) => setDetail(row, field, value, source.origin));
    case 'operation':
    case 'region':
      return text((row, value) => setDetail(row, field, value, source.origin));
    default:
      return linkSetter(field, column, source);
  }
}

function dateSetter(field: Field, column: string, source: CellSource): Setter {
  const dateOf = remembering((cell) => parseDate(cell, source.dateOrder(field)));
  const fact = field === 'captured_at' ? 'capturedAt' : 'labelledAt';
  return (row, cell) => {
    if (isBlank(cell) || cell === 'NaT') return;
    const date = dateOf(cell);
    if (date === 'ambiguous') {
      const remedy = 'Add --date-order dmy or --date-order mdy.';
      source.refuse(row, `${column} is ${JSON.stringify(cell)}, where either number may be the month`, remedy);
    } else if (date === undefined) {
      const remedy = `Write ${column} like 2024-03-31 or 2024-03-31T14:05:00Z, or leave it out with --map ${field}=.`;
      source.refuse(
        row,
        `${column} is ${JSON.stringify(cell)}, which is no date or is not in the column's order`,
        remedy,
      );
    } else row.facts[fact] = date;
  };
}

function refuseRounded(row: DeliveredRow, cell: string, column: string, source: CellSource): void {
  if (!isRounded(cell)) return;
  const remedy = `Export the table again from its source, with ${column} as text.`;
  source.refuse(row, `${column} is ${cell}, a number that a spreadsheet has rounded`, remedy);
}

function linkSetter(field: Field, column: string, source: CellSource): Setter {
  const read = linkReader(field, source);
  return (row, cell, line) => {
    refuseRounded(row, cell, column, source);
    const links = read(cell, line);
    // Not push, which would reserve room for sixteen more in each of a million rows.
    if (links.length > 0) row.links = row.links ? row.links.concat(links) : links;
  };
}

/** Prepares to read the links in a cell of a key or a parent, counting blank keys. */
export function linkReader(
  field: Field,
  { origin, blankKeys }: Pick<CellSource, 'origin' | 'blankKeys'>,
): (cell: string, line?: number) => DeliveredLink[] {
  const kind = field.replace(/^entity:/, '');
  // Most assets have no parent, so a blank there is not a missing key.
  const isKey = kind !== field || isBuiltInKind(kind);
  // A numeric column has no other way to say "none".
  const isNamed = (target: string): boolean => !isBlank(target) && target !== '-1' && target !== '-1.0';
  return (cell, line) => {
    const targets = parseList(cell)?.filter(isNamed) ?? (isNamed(cell) ? [cell] : []);
    if (isKey && targets.length === 0) blankKeys[field] = (blankKeys[field] ?? 0) + 1;
    return targets.map((target) => ({ kind, target: target.normalize(), origin, row: line }));
  };
}

/** A position belongs to the recording, else to the parent; the rest to the parent. With neither it is an attribute. */
function setDetail<Name extends keyof LinkDetail & Field>(
  row: DeliveredRow,
  name: Name,
  value: LinkDetail[Name],
  origin: Origin,
): void {
  const has = (kind: string): boolean => row.links?.some((link) => link.kind === kind) ?? false;
  const kind = POSITIONS.has(name) && has('recording') ? 'recording' : 'derived_from';
  if (!has(kind)) {
    setAttribute(row, name, String(value));
    return;
  }
  for (const link of row.links!) {
    if (link.kind === kind && (link.origin === origin || link.detail?.[name] === undefined)) {
      link.detail = { ...link.detail, [name]: value };
    }
  }
  if (name === 'frame' && row.facts.type === 'IMAGE') row.facts.type = 'FRAME';
  if ((name === 'start' || name === 'end') && row.facts.type === 'VIDEO') row.facts.type = 'CLIP';
}

function isBlank(cell: string): boolean {
  return cell === '' || isBlankKey(cell);
}

/** Labels, partitions and dates repeat, so each is parsed once and its result is shared. */
function remembering<Value>(parse: (cell: string) => Value): (cell: string) => Value {
  const known = new Map<string, Value>();
  return (cell) => {
    const remembered = known.get(cell);
    if (remembered !== undefined) return remembered;
    const value = parse(cell);
    if (known.size < MOST_REMEMBERED) known.set(cell, value);
    return value;
  };
}
