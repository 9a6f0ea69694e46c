import type { DeliveredRow, Delivery, ReadNotes, ReadOptions } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { countOf } from '../../model/phrases.js';
import { BadRows } from '../bad-rows.js';
import { compileFields } from './field-writer.js';
import { compilePattern } from './pattern.js';

/** How many names are checked for a second way to fit. */
const AMBIGUITY_SAMPLE = 1_000;

/** Adds what every fitting pattern says to each row, going by its path or else its ID. One that fits none is refused. */
export function applyPatterns(delivery: Delivery, options: ReadOptions): Delivery {
  if (!options.patterns?.length) return delivery;
  const readers = options.patterns.map((text) => patternReader(text, options, delivery.notes));
  async function* rows(): AsyncGenerator<DeliveredRow[]> {
    let example: string | undefined;
    const unfitted = { count: 0, example: '' };
    for await (const batch of delivery.rows) {
      for (const row of batch) {
        const name = row.facts.path ?? row.id ?? '';
        example ??= name;
        if (readers.filter((reader) => reader.read(row, name)).length > 0) continue;
        if (unfitted.count++ === 0) unfitted.example = name;
      }
      yield batch;
    }
    if (example !== undefined) for (const reader of readers) reader.finish(example);
    if (unfitted.count === 0) return;
    delivery.notes.warnings.push(`No pattern fits ${countOf(unfitted.count, 'name')}, such as ${unfitted.example}.`);
  }
  return { ...delivery, rows: rows() };
}

interface PatternReader {
  /** Tells whether the name fitted. */
  read(row: DeliveredRow, name: string): boolean;
  finish(exampleName: string): void;
}

function patternReader(text: string, options: ReadOptions, notes: ReadNotes): PatternReader {
  const pattern = compilePattern(text);
  const bad = new BadRows(`The pattern ${text}`);
  const write = compileFields(new Map(pattern.fields.map((field, index) => [field, index])), {
    columns: pattern.fields,
    origin: { type: 'PATTERN', source: text },
    blankKeys: notes.blankKeys,
    dateOrder: () => options.dateOrder,
    refuse: (row, problem, remedy) => bad.add(row.facts.path ?? row.id ?? '', problem, remedy),
  });
  let fitted = 0;
  let ambiguity: string | undefined;
  return {
    read(row, name): boolean {
      const values = pattern.match(name);
      if (!values) return false;
      if (fitted++ < AMBIGUITY_SAMPLE && ambiguity === undefined) {
        const longest = pattern.match(name, true)!;
        const index = values.findIndex((value, at) => value !== longest[at]);
        if (index >= 0)
          ambiguity = `${name} in two ways: ${pattern.fields[index]} is read as ${values[index]}, not ${longest[index]}`;
      }
      write(row, values);
      return true;
    },
    finish(exampleName): void {
      bad.throwIfAny();
      if (ambiguity)
        notes.warnings.push(`The pattern ${text} fits ${ambiguity}. Spell out more of the name to change that.`);
      if (fitted > 0) return;
      throw new UserError(
        'PATTERN_MATCHES_NOTHING',
        `The pattern ${text} fits no name.`,
        `Names here look like ${exampleName}. Use {*} for the parts to skip.`,
      );
    },
  };
}
