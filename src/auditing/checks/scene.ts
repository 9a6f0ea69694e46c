import { forEachLink } from '../../grouping/links.js';
import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { bindsLink } from '../../model/claim.js';
import type { Status } from '../../model/edge.js';
import { countOf, verb } from '../../model/phrases.js';
import { isPlaceholder } from '../../model/scene.js';
import type { Boundary } from '../boundary.js';
import { type Check, type Observation, UNTESTED } from '../check.js';
import { describeShares, sharedPairs, sharedTable } from '../evidence.js';
import { anyHas } from '../fields.js';
import { joined } from '../select.js';
import type { Sharing } from '../sharing.js';

type Judgement = Pick<Observation, 'severity' | 'remedy'> & { state: string };

const BINDING: Judgement = {
  severity: 'leak',
  state: 'accepted or bound by the claim',
  remedy: 'Keep each scene in one partition, or undo its review if it was accepted in error.',
};
const PLACEHOLDER: Judgement = {
  severity: 'unresolved',
  state: 'being one picture filed under many recordings or identities',
  remedy: 'Look at the picture. Reject the scene if it is a placeholder, and accept it if the keys are wrong.',
};
const UNEXPLAINED: Judgement = {
  severity: 'unresolved',
  state: 'unreviewed and with no recording or identity',
  remedy:
    'Look at the scene. Accept it if its pictures are one shoot or video, and reject it if a shared backdrop is fine for your task.',
};
const EXPLAINED: Judgement = {
  severity: 'info',
  state: 'told apart by recording or identity',
  remedy: 'The score says nothing about a new background. To test that, split under a claim that adds scenes.',
};

/** The crossings of the chosen scenes. A scene reaches wherever the groups of its pictures do. */
function sceneSharing(boundary: Boundary, scenes: readonly [NodeNo, NodeNo[]][]): Sharing {
  const scenesOfGroup = new Map<NodeNo, Set<NodeNo>>();
  for (const [scene, pictures] of scenes) {
    for (const picture of pictures) valueFor(scenesOfGroup, boundary.rootOf[picture]!, () => new Set()).add(scene);
  }
  return boundary.sharing((asset, visit) => {
    for (const scene of scenesOfGroup.get(boundary.rootOf[asset]!) ?? []) visit(scene);
  });
}

function judge(boundary: Boundary, status: Status, [key, pictures]: [NodeNo, NodeNo[]]): Judgement {
  if (bindsLink(boundary.claim, 'scene', status)) return BINDING;
  if (isPlaceholder(boundary.snapshot.entities[key]!)) return PLACEHOLDER;
  const isKeyed = (picture: NodeNo): boolean => {
    let keys = 0;
    for (const kind of ['recording', 'identity']) boundary.keysOf(kind)(picture, () => keys++);
    return keys > 0;
  };
  const audited = pictures.filter((picture) => boundary.groups.has(boundary.rootOf[picture]!));
  return audited.every(isKeyed) ? EXPLAINED : UNEXPLAINED;
}

export const scene: Check = {
  name: 'scene',
  title: 'Shared scenes',
  method: 'Many distinct pictures on one background or template, found by the scan, that reach two partitions.',
  decides: 'unresolved',
  run({ boundary }) {
    const judged = new Map<Judgement, [NodeNo, NodeNo[]][]>(
      [BINDING, PLACEHOLDER, UNEXPLAINED, EXPLAINED].map((j) => [j, []]),
    );
    for (const status of ['CONFIRMED', 'PENDING'] as const) {
      const picturesOf = new Map<NodeNo, NodeNo[]>();
      forEachLink(boundary.snapshot, 'scene', status, (picture, key) => {
        if (boundary.isSetAside(picture)) return;
        if (!picturesOf.get(key)?.push(picture)) picturesOf.set(key, [picture]);
      });
      for (const entry of picturesOf) judged.get(judge(boundary, status, entry))!.push(entry);
    }
    const idOf = (key: NodeNo): string => `scene:${boundary.snapshot.entities[key]!.key}`;
    const observations = [...judged].flatMap(([{ state, ...judgement }, scenes]): Observation[] => {
      if (scenes.length === 0) return [];
      const { shared, exposed } = sceneSharing(boundary, scenes);
      if (shared.length === 0) return [];
      return [
        {
          ...judgement,
          summary: `${countOf(shared.length, 'scene')} (one background or template) ${verb(shared.length, 'is', 'are')} on both sides, ${state}: ${describeShares(boundary, exposed)}.`,
          assets: joined(exposed),
          pairs: sharedPairs(boundary, shared, ({ key }) => `share ${idOf(key)}`),
          table: sharedTable(boundary, 'scene', shared, idOf),
          figures: { scenes: shared.length },
        },
      ];
    });
    return observations.length > 0 || anyHas(boundary, 'pixels') ? observations : UNTESTED;
  },
};
