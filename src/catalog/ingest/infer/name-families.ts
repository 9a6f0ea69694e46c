import { isDistinctive, parseTileName, parseVariantName } from '../../../formats/names/file-name.js';
import { groupBy } from '../../../model/batches.js';
import type { Origin } from '../../../model/link.js';
import { declares, divideByRestarts, type Family, type Member, type Subject } from './family.js';

const ROBOFLOW: Origin = { type: 'NAME', source: 'Roboflow name' };
const VARIANT: Origin = { type: 'NAME', source: 'variant name' };
const TILE: Origin = { type: 'NAME', source: 'tile name' };

/** An export augments every training picture equally often, which chance collisions of names do not imitate. */
const REGULAR_SHARE = 0.8;
const FEWEST_FOR_REGULARITY = 5;

/** Roboflow's variants of one upload. Unrelated uploads may share a name too, unless the name is distinctive. */
export function roboflowFamilies(subjects: readonly Subject[]): Family[] {
  const byStem = groupBy(
    subjects.filter((subject) => subject.isRoboflow),
    ({ stem }) => stem,
  );
  const isTrain = ({ row }: Subject): boolean => row.partition === 'train';
  const inTrain = [...byStem.values()].filter((same) => same.some(isTrain));
  const bySize = groupBy(inTrain, (same) => (same.every(isTrain) ? same.length : 0));
  const isRegular = (same: Subject[]): boolean =>
    same.every(isTrain) &&
    bySize.get(same.length)!.length >= Math.max(FEWEST_FOR_REGULARITY, inTrain.length * REGULAR_SHARE);

  return [...byStem].map(([stem, same]): Family => {
    const areVariants = same.filter(isTrain).length > 1;
    const isSure = same.length === 1 || isDistinctive(stem) || isRegular(same);
    return {
      kind: 'source',
      key: stem,
      origin: ROBOFLOW,
      reason: `Roboflow named it after the upload ${stem}`,
      members: same.map((subject) => ({ subject, augmented: areVariants && isTrain(subject) })),
      proof: isSure ? 'NONE' : same.every(isTrain) ? 'RELATED' : 'SAME',
    };
  });
}

/** Augmented and edited versions (`a_flip`, `IMG_E1234`) with the picture that they are named after. */
export function variantFamilies(subjects: readonly Subject[]): Family[] {
  return partsOfWholes(subjects, VARIANT, 'a variant', (subject) => {
    const name = parseVariantName(subject.stem);
    return (
      name && { subject, whole: name.original, detail: { operation: name.operation }, augmented: name.isAugmentation }
    );
  });
}

/** Tiles (`a_x512_y256`) with the picture that they were cut from. Tiles need not be alike, so plain names decide. */
export function tileFamilies(subjects: readonly Subject[]): Family[] {
  return partsOfWholes(subjects, TILE, 'a tile', (subject) => {
    const name = parseTileName(subject.stem);
    return (
      name && { subject, whole: name.whole, detail: { operation: 'tile', region: name.region }, isSure: name.isPlain }
    );
  });
}

type Part = Member & { whole: string; isSure?: boolean };

function partsOfWholes(
  subjects: readonly Subject[],
  origin: Origin,
  what: string,
  read: (subject: Subject) => Part | undefined,
): Family[] {
  const parts = subjects.flatMap((subject) => (declares(subject, 'derived_from') ? undefined : read(subject)) ?? []);
  const byWhole = groupBy(parts, ({ whole }) => whole);
  for (const subject of subjects) byWhole.get(subject.stem)?.push({ subject, whole: subject.stem, isSure: true });

  return [...byWhole].flatMap(([whole, all]) => {
    const isWhole = ({ subject }: Part): boolean => subject.stem === whole;
    const isUnique = isDistinctive(whole);
    const divided = isUnique ? new Map([['', all]]) : divideByRestarts(all, whole);
    return [...divided].flatMap(([prefix, members]): Family[] => {
      const wholes = members.filter(isWhole);
      if (members.length < 2 || wholes.length === members.length) return [];
      return [
        {
          kind: 'source',
          key: prefix + whole,
          origin,
          reason: `its name makes it ${what} of ${whole}`,
          members: [...wholes, ...members.filter((member) => !isWhole(member))],
          parent: wholes.length === 1 ? wholes[0]!.subject : undefined,
          proof: isUnique || members.every((member) => member.isSure) ? 'NONE' : 'RELATED',
        },
      ];
    });
  });
}
