import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../model/errors.js';
import type { JobOptions } from '../model/progress.js';

export const PREPROCESSOR_FILE = 'preprocessor_config.json';
/** Where exporters put the graph. The first is the picture half of a model that also reads text. */
export const GRAPH_FILES = ['onnx/vision_model.onnx', 'onnx/model.onnx', 'vision_model.onnx', 'model.onnx'];
/** Added to the graph's name, it names the weights of a model too large for one file. */
export const WEIGHTS_SUFFIX = '_data';

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/;
const BYTES_PER_MB = 1e6;
const BY_HAND = 'Or download it yourself, and give --model its folder.';

export function isHubName(name: string): boolean {
  return HUB_NAME.test(name);
}

/**
 * The local folder of `owner/model` or `owner/model@revision` from Hugging Face. It is downloaded once and never
 * refreshed, so later scans need no network and a change upstream cannot change their results.
 */
export async function downloadModel(name: string, options: JobOptions): Promise<string> {
  const [, repository = name, revision = 'main'] = HUB_NAME.exec(name) ?? [];
  const { XDG_CACHE_HOME, HF_ENDPOINT } = process.env;
  const dir = join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'unseen', 'models', `${repository}@${revision}`);
  if (existsSync(dir)) return dir;

  const base = `${(HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')}/${repository}/resolve/${revision}`;
  const partial = `${dir}.${randomUUID()}`;
  const get = (file: string): Promise<boolean> => download(`${base}/${file}`, join(partial, basename(file)), options);
  mkdirSync(partial, { recursive: true });
  try {
    if (!(await get(PREPROCESSOR_FILE))) throw notOnHub(name, PREPROCESSOR_FILE);
    let graph: string | undefined;
    for (const file of GRAPH_FILES) graph ??= (await get(file)) ? file : undefined;
    if (!graph) throw notOnHub(name, 'ONNX file');
    await get(graph + WEIGHTS_SUFFIX);
    // Another process may have finished first.
    if (!existsSync(dir)) renameSync(partial, dir);
    return dir;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

/** @returns false if there is no such file. */
async function download(url: string, path: string, { signal, onProgress }: JobOptions): Promise<boolean> {
  const token = process.env.HF_TOKEN;
  const failure = (why: string, remedy: string, cause?: unknown): UserError =>
    new UserError('MODEL_UNAVAILABLE', `${url} could not be downloaded (${why}).`, `${remedy} ${BY_HAND}`, { cause });
  try {
    const response = await fetch(url, { signal, headers: token ? { authorization: `Bearer ${token}` } : {} });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      if (response.status === 404) return false;
      throw failure(`status ${response.status}`, 'Check the name; a private or gated model needs HF_TOKEN.');
    }
    const total = Math.ceil(Number(response.headers.get('content-length')) / BYTES_PER_MB) || undefined;
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      let bytes = 0;
      for await (const chunk of chunks) {
        bytes += chunk.length;
        onProgress?.({ stage: `Downloading ${basename(path)} (MB)`, done: Math.floor(bytes / BYTES_PER_MB), total });
        yield chunk;
      }
    }
    await pipeline(counted(response.body), createWriteStream(path));
    return true;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw failure((error.cause as Error | undefined)?.message ?? error.message, 'Check the network.', error);
  }
}

function notOnHub(name: string, what: string): UserError {
  return new UserError(
    'MODEL_UNAVAILABLE',
    `"${name}" is not a folder here, and Hugging Face has no ${what} under that name.`,
    'Name an image model with ONNX weights, or export one with `optimum-cli export onnx` and give its folder.',
  );
}
