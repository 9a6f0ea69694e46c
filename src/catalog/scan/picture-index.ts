import type { Sketch } from '../../matching/fingerprint.js';
import { batchesOf } from '../../model/batches.js';
import { openVectorIndex } from '../../stores/open-stores.js';
import type { VectorIndex, VectorMatch } from '../../stores/vector-index.js';
import { assetPages } from '../core/paging.js';
import { FingerprintSpaces, type Resemblances } from './fingerprint-spaces.js';
import { identicalSetsOf } from './identical.js';
import { type Pictures, pictureOf } from './pictures.js';
import { RECIPE } from './recipe.js';

/** Words are weighed among the pictures of one put, so those are many, and of about equal number. */
const MOST_PICTURES_PER_PUT = 3_000;

/** The pictures that may match one. They do not include itself. */
export interface Leads extends Resemblances {
  isMosaic: boolean;
}

/** Takes these files out of the index, for good. */
export async function erasePictures(index: VectorIndex, sha256s: readonly string[]): Promise<void> {
  for (const prefix of ['', 'frame-'] as const) await new FingerprintSpaces(index, prefix).dropEarlier();
  await new FingerprintSpaces(index).erase(sha256s);
}

/** Proposes pictures to compare. It holds nothing that the fingerprints do not. */
export class PictureIndex {
  private constructor(
    private readonly spaces: FingerprintSpaces,
    private readonly pictures: Pictures,
  ) {}

  /** Opens the index with every picture in it, the fresh ones too. */
  static async open(pictures: Pictures): Promise<PictureIndex> {
    const spaces = await PictureIndex.spacesOf(pictures);
    await put(spaces, pictures, [...pictures.fresh]);
    return new PictureIndex(spaces, pictures);
  }

  /** The spaces with the pictures of earlier scans in them. If they were lost, they are built again. */
  static async spacesOf(pictures: Pictures): Promise<FingerprintSpaces> {
    const spaces = new FingerprintSpaces(await pictures.view.catalog.resource(openVectorIndex));
    await spaces.completeWith(async () => {
      for await (const page of assetPages(pictures.view)) {
        const checked = page.filter(({ scan }) => scan?.recipe === RECIPE && scan.outcome === 'CHECKED');
        const known = (await identicalSetsOf(pictures.view, checked)).flatMap((set) => pictureOf(set) ?? []);
        await pictures.restoreFingerprints(known);
        await put(
          spaces,
          pictures,
          known.map(({ key }) => key),
        );
      }
    });
    return spaces;
  }

  /** Up to `limit` leads by each route for each of these pictures. */
  async search(keys: readonly string[], limit: number): Promise<Leads[]> {
    const fingerprints = keys.map((key) => this.pictures.sketchOf(key));
    const found = await this.spaces.search(fingerprints, limit + 1);
    return found.map(({ byWords, byOutline }, i) => {
      const others = (matches: VectorMatch[]): VectorMatch[] => matches.filter((match) => match.key !== keys[i]);
      return { byWords: others(byWords), byOutline: others(byOutline), isMosaic: !!fingerprints[i]?.seams };
    });
  }
}

async function put(spaces: FingerprintSpaces, pictures: Pictures, keys: readonly string[]): Promise<void> {
  const size = Math.ceil(keys.length / Math.ceil(keys.length / MOST_PICTURES_PER_PUT));
  for (const batch of batchesOf(keys, size)) await spaces.put(fingerprintsOf(pictures, batch));
}

function* fingerprintsOf(pictures: Pictures, keys: string[]): Generator<{ key: string; fingerprint: Sketch }> {
  for (const key of keys) {
    const fingerprint = pictures.sketchOf(key);
    if (fingerprint) yield { key, fingerprint };
  }
}
