import { isJsonObject } from '../annotations/json.js';
import { isLinkColumn } from './metadata.js';

/** A value's type: a scalar's name, a list's element, or an object's fields. Undefined while only nulls were seen. */
type Type = undefined | 'string' | 'bool' | 'int64' | 'float64' | { list: Type } | { struct: Map<string, Type> };

/**
 * The types of a dataset's columns, from all of its rows. The loader guesses them for each split alone, and refuses
 * the dataset where the guesses differ, as they do when one split has only whole numbers or only empty lists.
 */
export class Features {
  readonly columns = new Map<string, Type>();

  add(row: object): void {
    widen({ struct: this.columns }, row);
  }

  /** As `dataset_info.features` spells them, with each link column as the media that it becomes. */
  describe(media: 'image' | 'video'): object[] {
    return [...this.columns].map(([name, type]) => {
      if (!isLinkColumn(name)) return { name, ...describe(type) };
      const isList = name.endsWith('s');
      return {
        name: name.replace(/_?file_names?$/, '') || `${media}${isList ? 's' : ''}`,
        [isList ? 'list' : 'dtype']: media,
      };
    });
  }
}

function widen(type: Type, value: unknown): Type {
  if (value === null || value === undefined) return type;
  if (Array.isArray(value))
    return { list: value.reduce(widen, typeof type === 'object' && 'list' in type ? type.list : undefined) };
  if (isJsonObject(value)) {
    const struct = typeof type === 'object' && 'struct' in type ? type.struct : new Map<string, Type>();
    for (const [name, field] of Object.entries(value)) struct.set(name, widen(struct.get(name), field));
    return { struct };
  }
  if (typeof value === 'number')
    return type === 'string' ? type : Number.isInteger(value) && type !== 'float64' ? 'int64' : 'float64';
  return typeof value === 'boolean' ? 'bool' : 'string';
}

function describe(type: Type): object {
  if (typeof type !== 'object') return { dtype: type ?? 'string' };
  if ('struct' in type) return { struct: [...type.struct].map(([name, field]) => ({ name, ...describe(field) })) };
  const element = describe(type.list) as { dtype?: string; struct?: object };
  return { list: element.dtype ?? element.struct ?? element };
}
