import { groupBy } from '../../../model/batches.js';
import { compareText } from '../../../model/order.js';
import { type Family, type Member, spread } from './family.js';
import type { Judge, PixelJudge, Relation } from './pixel-judge.js';

/** Some of a family's members, and whether they bind. */
export interface Verdict {
  family: Family;
  members: Member[];
  /** Tells apart the unrelated pictures that had one name. Empty for the first. */
  suffix: string;
  pending: boolean;
}

const SAMPLED_FAMILIES = 24;
const FEWEST_TO_GENERALISE = 8;
const CONVINCING_SHARE = 0.75;
/** A photographer moves between shots. */
const SESSION_SHARE = 0.5;
/** Enough for a video with cuts and fast motion, in a dataset whose other sequences are plainly videos. */
const PLAUSIBLE_SHARE = 0.25;
const [FEWEST_CONTESTS, MOST_CONTESTS, BEYOND_CHANCE] = [12, 64, 3.2];
/** No picture has more versions than this. A larger family shares a counter's prefix or a constant. */
const LARGEST_FAMILY = 100;
const SAMPLED_STEPS = 8;

/** Holds the families of one rule against the pixels. Those that the pixels plainly contradict are left out. */
export async function checkFamilies(families: readonly Family[], pixels: PixelJudge): Promise<Verdict[]> {
  const byProof = groupBy(families, ({ proof }) => proof);
  const verdicts = [(byProof.get('NONE') ?? []).map((family) => whole(family, false))];
  if (verdicts[0]!.length === families.length) return verdicts[0]!;

  const judge = await pixels.judgeFor(families);
  verdicts.push(await checkSequences(byProof.get('SEQUENCE') ?? [], judge));
  for (const family of byProof.get('SAME') ?? []) verdicts.push(await divide(family, judge, 'SAME'));
  // Names may hold within a partition and still be used again in the next, so the two cases are sampled apart.
  const crosses = ({ members }: Family): boolean =>
    new Set(members.map(({ subject }) => subject.row.partition)).size > 1;
  for (const alike of groupBy(byProof.get('RELATED') ?? [], crosses).values())
    verdicts.push(await checkRelated(alike, judge, pixels));
  return verdicts.flat();
}

function whole(family: Family, pending: boolean): Verdict {
  return { family, members: family.members, suffix: '', pending };
}

/** Where a sample shows that the rule holds in this dataset, it also binds the variants too changed to recognise. */
async function checkRelated(families: readonly Family[], judge: Judge, pixels: PixelJudge): Promise<Verdict[]> {
  const sample = spread(families, SAMPLED_FAMILIES);
  const answers = await Promise.all(
    sample.map(({ members }) => judge(members[0]!.subject, members.at(-1)!.subject, 'RELATED')),
  );
  const share = answers.filter(Boolean).length / sample.length;
  const holds =
    (sample.length >= FEWEST_TO_GENERALISE && share >= CONVINCING_SHARE) || (await beatNeighbours(families, pixels));
  const verdicts: Verdict[] = [];
  for (const family of families) {
    if (holds && family.members.length <= LARGEST_FAMILY) verdicts.push(whole(family, false));
    else
      verdicts.push(
        ...(await divide(family, judge, share >= 0.5 && family.members.length <= LARGEST_FAMILY ? 'RELATED' : 'SAME')),
      );
  }
  return verdicts;
}

/**
 * Among look-alikes a strongly changed variant never stands out, yet it is nearly always closer to its own original
 * than to the next family's. By chance it would be so half of the time.
 */
async function beatNeighbours(families: readonly Family[], pixels: PixelJudge): Promise<boolean> {
  if (families.length <= FEWEST_CONTESTS) return false;
  const ordered = families.toSorted((a, b) => compareText(a.members[0]!.subject.path, b.members[0]!.subject.path));
  const contests = await Promise.all(
    spread([...ordered.keys()].slice(1), MOST_CONTESTS).map((index) => {
      const variant = ordered[index]!.members.at(-1)!.subject;
      return Promise.all([index, index - 1].map((of) => pixels.compare(ordered[of]!.members[0]!.subject, variant)));
    }),
  );
  return (['layout', 'detail', 'colour'] as const).some((measure) => {
    const wins = contests.filter(([own, next]) => own && next && own[measure] > next[measure]).length;
    // In standard deviations of the number of heads in as many tosses of a coin.
    return (
      wins >= contests.length * CONVINCING_SHARE &&
      (2 * wins - contests.length) / Math.sqrt(contests.length) >= BEYOND_CHANCE
    );
  });
}

/**
 * Divides a family into sets whose members each resemble their set's first, so that look-alikes cannot chain.
 * A member that resembles none stays pending.
 */
async function divide(family: Family, judge: Judge, relation: Relation): Promise<Verdict[]> {
  if (family.members.length > LARGEST_FAMILY) return [whole(family, true)];
  const sets: Member[][] = [];
  for (const member of family.members) {
    const answers = await Promise.all(sets.map(([first]) => judge(first!.subject, member.subject, relation)));
    const set = sets[answers.indexOf(true)];
    if (set) set.push(member);
    else sets.push([member]);
  }
  const bound = sets.filter((set) => set.length > 1);
  const loners = sets.filter((set) => set.length === 1).flat();
  return [
    ...bound.map((members, index) => ({ family, members, suffix: index === 0 ? '' : `#${index + 1}`, pending: false })),
    { family, members: loners, suffix: '', pending: true },
  ];
}

/** The longest sequences are tried first. If most of those fail, the numbers in this dataset mean something else. */
async function checkSequences(families: readonly Family[], judge: Judge): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  let continuous = 0;
  for (const [tried, family] of families.toSorted((a, b) => b.members.length - a.members.length).entries()) {
    const isHopeless = tried >= SAMPLED_FAMILIES && continuous < SAMPLED_FAMILIES / 4;
    const binds = !isHopeless && (await isContinuous(family, judge));
    if (binds) continuous++;
    verdicts.push(whole(family, !binds));
  }
  if (continuous > families.length / 2) {
    for (const verdict of verdicts) verdict.pending &&= !(await isContinuous(verdict.family, judge, PLAUSIBLE_SHARE));
  }
  // A counter that never once behaves like frames is no doubtful recording, only a counter.
  return verdicts.filter(({ family }) => continuous > 0 || family.kind === 'session');
}

/** Whether neighbours are alike, at a share of a few places spread over the sequence. */
export async function isContinuous(
  { kind, members }: Family,
  judge: Judge,
  share = kind === 'session' ? SESSION_SHARE : CONVINCING_SHARE,
): Promise<boolean> {
  // Variants of one frame are alike whatever the numbers mean.
  const distinct = members.filter(
    ({ detail }, index) => detail?.frame === undefined || detail.frame !== members[index - 1]?.detail?.frame,
  );
  const steps = spread([...distinct.keys()].slice(1), SAMPLED_STEPS);
  let breaksLeft = Math.floor(steps.length * (1 - share));
  for (const step of steps) {
    const follows = await judge(
      distinct[step - 1]!.subject,
      distinct[step]!.subject,
      kind === 'session' ? 'RELATED' : 'NEXT',
    );
    if (!follows && breaksLeft-- === 0) return false;
  }
  return steps.length > 0;
}
