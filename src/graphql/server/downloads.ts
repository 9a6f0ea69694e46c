import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { checkRole } from '../../catalog/access/roles.js';
import type { Answers } from '../../catalog/browsing/answers.js';
import { type View, viewOf } from '../../catalog/core/view.js';
import { resolveSplit } from '../../catalog/splits/read-splits.js';
import type { Backend } from '../backend.js';
import { DOWNLOAD_PATH, DOWNLOADS, type Download } from './urls.js';

const SCHEMA = {
  params: { type: 'object', properties: { file: { enum: Object.keys(DOWNLOADS) } } },
  querystring: {
    type: 'object',
    required: ['split'],
    properties: { split: { type: 'string' }, revision: { type: 'integer' } },
  },
};

/** A split's files, which are made as they are asked for. */
export function addDownloadRoute(scope: FastifyInstance, backend: Backend): void {
  scope.get<{ Params: { file: Download }; Querystring: { split: string; revision?: number } }>(
    `${DOWNLOAD_PATH}/:file`,
    { schema: SCHEMA },
    async ({ viewer, params: { file }, query: { split, revision } }, reply) => {
      checkRole(viewer, DOWNLOADS[file], file);
      const view = await viewOf(backend.catalog, revision);
      const body = await (file === 'report.html'
        ? reportOf(backend.outlookOf(viewer).answers, view, split)
        : streamOf(backend, view, split, file));
      return reply
        .type('application/octet-stream')
        .header('content-disposition', `attachment; filename="${file}"`)
        .send(body);
    },
  );
}

async function reportOf(answers: Answers, view: View, split: string): Promise<string> {
  const audit = await answers.audit(view, await resolveSplit(view, split));
  return (await import('../../report/audit-report.js')).auditReport(view.catalog, audit);
}

/** Waits for the first bytes, so that a refusal still gets its status. A later failure cuts the connection. */
async function streamOf({ workshop }: Backend, view: View, split: string, file: Download): Promise<Readable> {
  const output = new PassThrough();
  const abandoned = new AbortController();
  output.on('close', () => abandoned.abort());
  const work = { catalog: view.catalog, size: view.nodeCount, output, signal: abandoned.signal };
  workshop.run(work, 'download', split, file, view.at).then(
    () => output.end(),
    (error) => output.destroy(error),
  );
  await once(output, 'readable');
  return output;
}
