import { valueFor } from '../../model/batches.js';
import { canonicalJson } from '../../model/canonical-json.js';
import { increment } from '../../model/counting.js';
import type { CocoDocument } from '../annotations/annotation.js';
import { type JsonObject, textOf } from '../annotations/json.js';
import { objectsIn } from './content.js';

/** The IDs of one list in one file. Each source's own are kept, since predictions refer to them, until two collide. */
export class Ids {
  readonly #taken = new Set<unknown>();
  readonly #byKey = new Map<string, unknown>();

  /** @param next above every numeric ID of every source. */
  constructor(private next: number) {}

  claim(wanted: unknown): unknown {
    let id = wanted ?? this.next++;
    // A file must not mix numbers and text, which Python cannot sort.
    while (this.#taken.has(id))
      id = typeof wanted === 'string' && textOf(wanted) === wanted ? `${wanted}~${this.next++}` : this.next++;
    this.#taken.add(id);
    return id;
  }

  /** The same ID each time that it is asked for the same key. */
  shared(key: string, wanted: unknown): unknown {
    return valueFor(this.#byKey, key, () => this.claim(wanted));
  }
}

/** The categories or licences of several files as one list, in which a name means the same in every partition. */
export class MergedList {
  readonly items: JsonObject[] = [];
  readonly #ids: Ids;
  readonly #byName = new Map<string, unknown>();
  readonly #byDocument = new Map<CocoDocument, Map<string, unknown>>();

  constructor(documents: readonly CocoDocument[], list: 'categories' | 'licenses') {
    const all = documents.flatMap(({ rest }) => objectsIn(rest[list]));
    this.#ids = new Ids(all.reduce((most, { id }) => (typeof id === 'number' ? Math.max(most, id) : most), 0) + 1);
    for (const document of documents) {
      const [ids, seen] = [new Map<string, unknown>(), new Map<string, number>()];
      for (const item of objectsIn(document.rest[list])) {
        // Roboflow lists a parent category that may be named like its child.
        const name = canonicalJson([
          textOf(item.name ?? item.id)
            .trim()
            .normalize(),
          item.url,
        ]);
        ids.set(textOf(item.id), this.#add(`${increment(seen, name)} ${name}`, item));
      }
      this.#byDocument.set(document, ids);
    }
  }

  /** What a file's ID has become. One that the file does not list stays as it is. */
  idOf(document: CocoDocument, id: unknown): unknown {
    return this.#byDocument.get(document)?.get(textOf(id)) ?? id;
  }

  /** The ID of a name, which is added if it is new. */
  idNamed(name: string): unknown {
    return this.#add(`1 ${canonicalJson([name.normalize(), undefined])}`, { id: undefined, name });
  }

  #add(key: string, item: JsonObject): unknown {
    return valueFor(this.#byName, key, () => {
      const id = this.#ids.claim(item.id);
      this.items.push({ ...item, id });
      return id;
    });
  }
}
