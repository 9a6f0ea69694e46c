import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Tensor } from 'onnxruntime-node';
import { shortDigest } from '../model/digest.js';
import { UserError } from '../model/errors.js';
import type { JobOptions } from '../model/progress.js';
import { downloadModel, GRAPH_FILES, isHubName, PREPROCESSOR_FILE, WEIGHTS_SUFFIX } from './embedding-download.js';
import { modelInputOf, type Preprocessing, parsePreprocessing } from './embedding-input.js';
import { digestFile } from './file-digest.js';

/** Raised whenever the same model would give other vectors, so that old and new ones are never compared. */
const RECIPE = 1;
/** In order of preference. A model with none of them is read at its first output. */
const OUTPUT_NAMES = ['image_embeds', 'pooler_output', 'last_hidden_state'];
/** Its errors are thrown, so it need not log them; and its idle threads must leave the cores to the decoder. */
const SESSION_OPTIONS = { logSeverityLevel: 4, extra: { session: { intra_op: { allow_spinning: '0' } } } } as const;

/** An ONNX model that turns a picture into a vector. */
export interface EmbeddingModel {
  name: string;
  /** A digest of the weights and the preprocessing. */
  version: string;
  dimensions: number;
  /** Throws the decoder's error for a damaged file. */
  prepare(bytes: Buffer): Promise<Float32Array>;
  /** One picture at a time, so that its vector does not depend on what shared its batch. */
  embed(input: Float32Array): Promise<Float32Array>;
  close(): Promise<void>;
}

/** Opens a folder, an `.onnx` file, or a model on Hugging Face. A path that exists wins over a name on the hub. */
export async function openEmbeddingModel(nameOrPath: string, options: JobOptions = {}): Promise<EmbeddingModel> {
  const runtime = await loadRuntime();
  const isLocal = existsSync(nameOrPath);
  if (!isLocal && !isHubName(nameOrPath)) {
    throw new UserError(
      'PATH_NOT_FOUND',
      `There is no model at ${nameOrPath}.`,
      'Give a folder with an ONNX model, or a name on Hugging Face as owner/model.',
    );
  }
  const path = isLocal ? resolve(nameOrPath) : await downloadModel(nameOrPath, options);
  const unusable = (cause: unknown): never => {
    throw new UserError(
      'INVALID_MODEL',
      `The model at ${path} cannot be used: ${(cause as Error).message}`,
      `Give an ONNX image model with one float input of shape (batch, 3, height, width), and its ${PREPROCESSOR_FILE}.`,
      { cause },
    );
  };
  try {
    const graph = findGraph(path);
    const preprocessing = readPreprocessing(graph);
    const session = await runtime.InferenceSession.create(graph, SESSION_OPTIONS);
    const [inputName, ...otherInputs] = session.inputNames;
    if (otherInputs.length > 0) throw new Error(`it has the inputs ${session.inputNames.join(', ')}`);
    const outputName = OUTPUT_NAMES.find((name) => session.outputNames.includes(name)) ?? session.outputNames[0]!;
    const { width, height } = preprocessing.input;
    const embed = async (input: Float32Array): Promise<Float32Array> => {
      const feeds = { [inputName!]: new runtime.Tensor('float32', input, [1, 3, height, width]) };
      return pooled((await session.run(feeds, [outputName]))[outputName]!);
    };
    const weights = [graph, graph + WEIGHTS_SUFFIX, `${graph}.data`].filter((file) => existsSync(file));
    const digests = await Promise.all(weights.map(async (file) => (await digestFile(file)).sha256));
    return {
      name: isLocal ? basename(path, '.onnx') : nameOrPath.replace(/@.*/, ''),
      version: shortDigest(JSON.stringify([RECIPE, digests, preprocessing])),
      dimensions: (await embed(new Float32Array(3 * width * height))).length,
      prepare: (bytes) => modelInputOf(bytes, preprocessing),
      embed: (input) => embed(input).catch(unusable),
      close: () => session.release(),
    };
  } catch (cause) {
    return unusable(cause);
  }
}

async function loadRuntime(): Promise<typeof import('onnxruntime-node')> {
  // The runtime would otherwise report its use to its makers.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  try {
    return await import('onnxruntime-node');
  } catch (cause) {
    throw new UserError(
      'MISSING_RUNTIME',
      `Running a model needs the package onnxruntime-node, which did not load: ${(cause as Error).message}`,
      'Install it beside Unseen with `npm install onnxruntime-node --ignore-scripts` (about 300 MB), or supply vectors with --vectors.',
      { cause },
    );
  }
}

function findGraph(path: string): string {
  if (statSync(path).isFile()) return path;
  const usual = GRAPH_FILES.find((file) => existsSync(join(path, file)));
  const graphs = usual ? [usual] : readdirSync(path).filter((file) => file.endsWith('.onnx'));
  if (graphs.length === 1) return join(path, graphs[0]!);
  throw new Error(graphs.length === 0 ? 'it has no .onnx file' : 'it has several .onnx files, so name one');
}

/** The file is beside the graph, or above its `onnx` folder. */
function readPreprocessing(graph: string): Preprocessing {
  const folders = basename(dirname(graph)) === 'onnx' ? ['.', '..'] : ['.'];
  const file = folders
    .map((folder) => join(dirname(graph), folder, PREPROCESSOR_FILE))
    .find((each) => existsSync(each));
  if (!file) throw new Error(`it has no ${PREPROCESSOR_FILE}`);
  try {
    return parsePreprocessing(new TextDecoder().decode(readFileSync(file)));
  } catch (cause) {
    throw new Error(`in ${PREPROCESSOR_FILE}, ${(cause as Error).message}`, { cause });
  }
}

/** Of a transformer's tokens the first, which sums up the picture; of a feature map, each channel's mean. */
function pooled({ data, dims, type }: Tensor): Float32Array {
  if (type !== 'float32') throw new Error(`its output is ${type}`);
  const values = data as Float32Array;
  if (dims.length < 4) return values.slice(0, dims.at(-1));
  const area = values.length / dims[1]!;
  const meanOf = (channel: number): number =>
    values.subarray(channel * area, (channel + 1) * area).reduce((sum, value) => sum + value) / area;
  return Float32Array.from({ length: dims[1]! }, (_, channel) => meanOf(channel));
}
