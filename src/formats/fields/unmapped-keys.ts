import { fieldSpelt } from './field-names.js';
import { type ColumnMap, type Sampled, valuesOf } from './map-columns.js';

const KEY_WORD =
  /(^| )(id|uid|uuid|key|group|cluster|patient|subject|person|lesion|case|study|series|visit|slide|session|video|sequence|track|burst|mrn)( |$)/;
const CODE = /^\p{L}+[_-]?\d{2,}$/u;
const FEWEST_CODES = 10;

/** A warning for each column that is only an attribute, though its name or its values suggest that it joins assets. */
export function pointOutKeys(table: Sampled, mapped: ColumnMap): string[] {
  const used = new Set(mapped.values());
  return table.columns.flatMap((name, index) => {
    if (used.has(index) || name === '') return [];
    const field = fieldSpelt(name)?.field;
    if (field === 'label') return [];
    const words = name
      .replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}]+/gu, ' ')
      .toLowerCase()
      .trim();
    const values = valuesOf(table, index);
    const distinct = new Set(values).size;
    if ((field === 'id' || field === 'path') && distinct === values.length) return [];
    const holdsCodes =
      distinct >= FEWEST_CODES && distinct < values.length && values.every((value) => CODE.test(value));
    if (!holdsCodes && (!KEY_WORD.test(words) || /\b(age|sex|gender|date|type|count)\b/.test(words))) return [];
    const kind = words.replace(/ (id|uid|uuid|key)$/, '').replaceAll(' ', '_');
    const suggested = mapped.has('identity') ? (fieldSpelt(`entity:${kind}`)?.field ?? 'entity:key') : 'identity';
    const argument = /^\w+$/.test(name) ? `${suggested}=${name}` : `'${suggested}=${name}'`;
    return `The column ${JSON.stringify(name)} looks like a key, but joins nothing. If assets that share it belong together, add --map ${argument}.`;
  });
}
