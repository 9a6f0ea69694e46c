import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compareGlances, GLANCE_SIDE, type Glance, glanceAt, type Likeness } from '../../../matching/glance.js';
import { namesDecodedKind } from '../../../media/picture-kinds.js';
import { hasFile } from '../../../model/asset.js';
import { valueFor } from '../../../model/batches.js';
import { ContentCache } from './content-cache.js';
import { type InferContext, pause } from './context.js';
import { type Family, type Subject, spread } from './family.js';

/** `RELATED`: one could be an edit or another view of the other. `NEXT`: a nearby frame. `SAME`: one picture. */
export type Relation = 'RELATED' | 'NEXT' | 'SAME';

/** Whether two files stand in a relation. Without pixels they do not. */
export type Judge = (a: Subject, b: Subject, relation: Relation) => Promise<boolean>;

/** What a pair must score however varied the dataset is. */
const FLOORS: Likeness = { layout: 0.75, detail: 0.7, colour: 0.9 };
const CONTROL_PICTURES = 20;
const CONTROL_QUANTILE = 0.97;
/** Fewer cannot show that unrelated pictures differ in colour, so colour then needs some support from the layout. */
const FEWEST_CONTROL_PAIRS = 30;
const FAINT_LAYOUT = 0.5;

/** Looks at thumbnails, each decoded once and kept by checksum. */
export class PixelJudge {
  readonly #glances = new Map<string, Promise<Glance | undefined>>();
  readonly #cache: ContentCache<string>;

  constructor(
    private readonly subjects: readonly Subject[],
    private readonly context: InferContext,
  ) {
    this.#cache = new ContentCache(context, 'glances1');
  }

  /**
   * A judge for families of one rule. In a set of brain scans or chess boards every picture is like every other, so a
   * pair must be more alike than nearly all pairs from different families are.
   */
  async judgeFor(families: readonly Family[]): Promise<Judge> {
    const familyOf = new Map(families.flatMap((family) => family.members.map(({ subject }) => [subject, family])));
    const controls = spread(this.subjects, CONTROL_PICTURES);
    const glances = await Promise.all(controls.map((subject) => this.#glance(subject)));
    const chance = controls.flatMap((a, i) =>
      controls.slice(0, i).flatMap((b, j) => {
        const areStrangers = (familyOf.get(a) ?? a) !== (familyOf.get(b) ?? b) && glances[i] !== glances[j];
        return areStrangers && glances[i] && glances[j] ? [compareGlances(glances[i], glances[j])] : [];
      }),
    );
    const barOf = (measure: keyof Likeness): number => {
      const scores = chance.map((likeness) => likeness[measure]).sort((a, b) => a - b);
      return Math.max(FLOORS[measure], scores[Math.floor((scores.length - 1) * CONTROL_QUANTILE)] ?? 0);
    };
    const bar: Likeness = { layout: barOf('layout'), detail: barOf('detail'), colour: barOf('colour') };

    return async (a, b, relation) => {
      const likeness = await this.compare(a, b);
      if (!likeness) return false;
      const { layout, detail, colour } = likeness;
      // Halfway from the bar to a perfect match, since chance alone clears the bar now and then.
      if (relation === 'SAME') return detail > (1 + bar.detail) / 2;
      const sharesColours = colour > bar.colour && (chance.length >= FEWEST_CONTROL_PAIRS || layout > FAINT_LAYOUT);
      return detail > bar.detail || layout > bar.layout || (relation === 'RELATED' && sharesColours);
    };
  }

  /** Nothing where either has no pixels to show. */
  async compare(a: Subject, b: Subject): Promise<Likeness | undefined> {
    const [first, second] = await Promise.all([this.#glance(a), this.#glance(b)]);
    return first && second && compareGlances(first, second);
  }

  save(): void {
    this.#cache.save();
  }

  async #glance({ row: { facts } }: Subject): Promise<Glance | undefined> {
    if (!hasFile(facts) || !namesDecodedKind(facts.path)) return undefined;
    await pause(this.context, { stage: 'Checking names against pixels', done: this.#glances.size });
    return valueFor(this.#glances, facts.sha256, async () => {
      const encoded = await this.#cache.get(facts.sha256, () => encodeGlance(join(this.context.root, facts.path)));
      return encoded === '' ? undefined : Buffer.from(encoded, 'base64');
    });
  }
}

/** Empty for a damaged picture, which the scan will report. */
async function encodeGlance(file: string): Promise<string> {
  const { decodeSquare } = await import('../../../media/decode-square.js');
  try {
    return Buffer.from(glanceAt(await decodeSquare(await readFile(file), GLANCE_SIDE))).toString('base64');
  } catch {
    return '';
  }
}
