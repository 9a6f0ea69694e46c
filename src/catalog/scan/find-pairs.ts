import type { Pair } from '../../matching/match.js';
import { isAlike, isSameCopy, setsOf } from '../../matching/pairs.js';
import { batchesOf } from '../../model/batches.js';
import type { JobOptions } from '../../model/progress.js';
import type { VectorMatch } from '../../stores/vector-index.js';
import { type Leads, PictureIndex } from './picture-index.js';
import type { Pictures } from './pictures.js';

const PICTURES_PER_SEARCH = 125;
const BATCHES_IN_HAND = 3;

/** All leads with this many shared words are followed. */
const MOST_LEADS = 24;
const STRONG_WORDS = 12;

/**
 * Of the rest, most are chance. They are followed in turn while they have these many words: further for a picture with
 * no strong lead, and furthest for a mosaic.
 */
const WEAK_WORDS = [2, 3, 4];
const WEAK_WORDS_BESIDE_STRONG = [5];
const WEAK_WORDS_OF_MOSAIC = [2, 2, 2, 3, 3, 3, 4, 4, 4];

/**
 * Chance grows with the catalog. The lead this far down shows what it gives, and a weak one must stand out from that,
 * but for the first: all of them may be copies of the one picture that is sought.
 */
const CHANCE_RANK = 10;
const LEAST_OVER_CHANCE = 1.4;

/** Likewise by outline, which finds what is too smooth or small to have keypoints. */
const OUTLINE_COSINES = [0.87, 0.9, 0.95];

/** A picture with nothing but strong leads is one of a crowd, which a few pairs each will hold together. */
const LEADS_IN_A_CROWD = 4;

/** Sets that are larger than this may have filled their members' leads, so a few members look beyond the set. */
const LARGEST_OPEN_SET = 3;
const SCOUTS_PER_SET = 4;
const MOST_SCOUTING_ROUNDS = 10;

/** Compares each fresh picture with the likeliest others of the whole catalog, by their views alone. */
export async function findPairs(pictures: Pictures, { onProgress }: JobOptions): Promise<Pair[]> {
  const index = await PictureIndex.open(pictures);
  const comparer = new Comparer(pictures);
  let done = 0;
  const comparing: Promise<void>[] = [];
  try {
    for (const keys of batchesOf(pictures.fresh, PICTURES_PER_SEARCH)) {
      // The workers compare the last batches while this thread searches for the next.
      const [leads] = await Promise.all([index.search(keys, MOST_LEADS), comparing.at(-BATCHES_IN_HAND)]);
      onProgress?.({ stage: 'Matching', done, total: pictures.fresh.size });
      comparing.push((await comparer.start(keys, leads)).comparing);
      done += keys.length;
    }
    await Promise.all(comparing);
  } finally {
    await Promise.allSettled(comparing);
  }
  for (const joins of [isSameCopy, isAlike]) await scout(pictures, index, comparer, joins);
  return comparer.pairs;
}

/**
 * Fifty copies in train and fifty in test could each find only their own kind. So each large set searches past all of
 * its own members, again and again until no two sets join.
 */
async function scout(
  pictures: Pictures,
  index: PictureIndex,
  comparer: Comparer,
  joins: (pair: Pair) => boolean,
): Promise<void> {
  const scouted = new Set<string>();
  for (let round = 0; round < MOST_SCOUTING_ROUNDS; round++) {
    const [keys, leads]: [string[], Leads[]] = [[], []];
    for (const set of setsOf(comparer.pairs.filter(joins))) {
      const scouts = set
        .filter((key) => pictures.fresh.has(key))
        .sort()
        .slice(0, SCOUTS_PER_SET);
      const name = `${scouts[0]} ${set.length}`;
      if (set.length <= LARGEST_OPEN_SET || scouted.has(name)) continue;
      scouted.add(name);
      const members = new Set(set);
      keys.push(...scouts);
      for (const each of await index.search(scouts, set.length + MOST_LEADS)) leads.push(without(each, members));
    }
    if (keys.length === 0) return;
    await (await comparer.start(keys, leads)).comparing;
  }
}

/** Follows leads, comparing no two pictures twice. */
class Comparer {
  /** In the order asked for, whichever the workers finish first. */
  readonly #found: Pair[][] = [];
  /** For each picture, those that it has been compared with at its own request. */
  readonly #asked = new Map<string, string[]>();

  constructor(private readonly pictures: Pictures) {}

  get pairs(): Pair[] {
    return this.#found.flat();
  }

  /** Resolves once the work is with the workers. Its `comparing` resolves when `pairs` has what they found. */
  async start(keys: readonly string[], leads: readonly Leads[]): Promise<{ comparing: Promise<void> }> {
    const { pictures } = this;
    const chosen = await this.#choose(leads);
    const tasks = keys.flatMap((key, i) => {
      const earlier = this.#asked.get(key) ?? [];
      const others = chosen[i]!.filter((other) => !earlier.includes(other) && !this.#asked.get(other)?.includes(key));
      if (others.length === 0) return [];
      this.#asked.set(key, earlier.concat(others));
      return { key, others };
    });
    const turn = this.#found.push([]) - 1;
    const comparing = pictures.workers.map('compareWith', tasks).then((found) => {
      this.#found[turn] = found.flat();
    });
    // A failure may come before anyone waits for it.
    comparing.catch(() => undefined);
    return { comparing };
  }

  /** Chooses again until every lead that was chosen is a picture that the catalog still has. */
  async #choose(leads: readonly Leads[]): Promise<string[][]> {
    for (let live = leads; ; ) {
      const chosen = live.map(worthFollowing);
      await this.pictures.load(chosen.flat());
      const stale = new Set(chosen.flat().filter((key) => !this.pictures.get(key)));
      if (stale.size === 0) return chosen;
      live = live.map((each) => without(each, stale));
    }
  }
}

function without(leads: Leads, keys: ReadonlySet<string>): Leads {
  const [byWords, byOutline] = [leads.byWords, leads.byOutline].map((matches) =>
    matches.filter(({ key }) => !keys.has(key)),
  );
  return { ...leads, byWords: byWords!, byOutline: byOutline! };
}

function worthFollowing({ byWords, byOutline, isMosaic }: Leads): string[] {
  const strong = byWords.filter(({ score }) => score >= STRONG_WORDS).length;
  const overChance = Math.min(STRONG_WORDS / 2, LEAST_OVER_CHANCE * (byWords[strong + CHANCE_RANK]?.score ?? 0));
  const weakWords = (strong > 0 ? WEAK_WORDS_BESIDE_STRONG : WEAK_WORDS).map((least, rank) =>
    rank === 0 ? least : Math.max(least, overChance),
  );
  const leads = [
    ...byWords.slice(0, strong >= MOST_LEADS ? LEADS_IN_A_CROWD : strong),
    ...reaching(byWords.slice(strong), isMosaic ? WEAK_WORDS_OF_MOSAIC : weakWords),
    ...reaching(byOutline, OUTLINE_COSINES),
  ];
  return [...new Set(leads.map(({ key }) => key))];
}

function reaching(matches: readonly VectorMatch[], leastScores: readonly number[]): VectorMatch[] {
  return leastScores.flatMap((least, rank) => (matches[rank] && matches[rank].score >= least ? matches[rank] : []));
}
