import { join } from 'node:path';
import { FileFinder } from '../../../formats/folder/file-finder.js';
import {
  mayHaveMetadata,
  type PictureMetadata,
  readPictureMetadata,
  readSidecar,
} from '../../../formats/metadata/picture-metadata.js';
import { hasFile } from '../../../model/asset.js';
import { withoutExtension } from '../../../model/file-names.js';
import { ContentCache } from './content-cache.js';
import { type InferContext, pause } from './context.js';
import type { Subject } from './family.js';

export interface Tagged {
  subject: Subject;
  tags: PictureMetadata;
}

/** The files that have metadata. A sidecar (`a.jpg.xmp` or `a.xmp`) overrules the file's own. */
export async function readTags(subjects: readonly Subject[], context: InferContext): Promise<Tagged[]> {
  const cache = new ContentCache<PictureMetadata>(context, 'metadata1');
  const finder = new FileFinder(context.root, context.checkPath);
  const tagged: Tagged[] = [];
  for (const [done, subject] of subjects.entries()) {
    const { facts } = subject.row;
    if (!hasFile(facts)) continue;
    await pause(context, { stage: 'Reading metadata', done, total: subjects.length });
    const sidecar = finder.find(`${facts.path}.xmp`) ?? finder.find(`${withoutExtension(facts.path)}.xmp`);
    try {
      const read = (): Promise<PictureMetadata> => readPictureMetadata(join(context.root, facts.path));
      const own = mayHaveMetadata(facts.path, facts.bytes) ? await cache.get(facts.sha256, read) : {};
      const tags = sidecar === undefined ? own : { ...own, ...(await readSidecar(join(context.root, sidecar))) };
      if (Object.keys(tags).length > 0) tagged.push({ subject, tags });
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      context.notes.warnings.push(`The metadata of ${facts.path} cannot be read (${code ?? message}).`);
    }
  }
  cache.save();
  return tagged;
}
