// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses each as a user would.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { writeStudy } from '../test/support/made-up-study.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const LEAKS = ['study/test/resaved.jpg', 'study/test/twin.jpg'];

/** From version 12, npm runs only the install scripts that a project allows. */
const PROJECT = { private: true, type: 'module', allowScripts: { 'better-sqlite3': true } };

const CONSUMER = `
  import { type Audit, auditPath, openCatalog } from 'unseen';
  import { startServer } from 'unseen/server';

  const catalog = await openCatalog({ dir: 'library-catalog' });
  const audit: Audit = await auditPath(catalog, process.argv[2]!);
  // @ts-expect-error A verdict is one of three words, unless the types were lost.
  audit.verdict satisfies number;
  await (await startServer(catalog, { port: 0 })).close();
  await catalog.close();
  console.log(audit.verdict);`;

const env = {
  // Without the deployment that the caller chose, and without the settings that `npm run` hands down.
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(UNSEEN_|npm_)/.test(name))),
  ONNXRUNTIME_NODE_INSTALL: 'skip',
  // SQLite is compiled three times where no built binary can be fetched, and its speed is not what is checked.
  CFLAGS: '-O0',
  CXXFLAGS: '-O0',
};

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

function packed(dir: string): string {
  return join(dir, run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', dir));
}

/** A repository of the working tree as it is, so that changes are checked before they are committed. */
function gitUrl(dir: string): string {
  const repository = join(dir, 'unseen.git');
  run(dir, 'git', 'init', '--quiet', '--bare', repository);
  const git = [
    `--git-dir=${repository}`,
    `--work-tree=${ROOT}`,
    '-c',
    'user.name=check',
    '-c',
    'user.email=check@invalid',
  ];
  run(ROOT, 'git', ...git, 'add', '--all');
  run(ROOT, 'git', ...git, 'commit', '--quiet', '--no-gpg-sign', '--message=Check');
  return `git+${pathToFileURL(repository)}`;
}

function checkAudit(project: string, binary: string, dataset: string): void {
  const { status, stdout, stderr } = spawnSync(binary, ['audit', dataset, '--json'], {
    cwd: project,
    env,
    encoding: 'utf8',
  });
  assert.equal(status, 1, stderr);
  assert.deepEqual(
    JSON.parse(stdout)
      .leaked.map(({ id }: { id: string }) => id)
      .sort(),
    LEAKS,
  );
}

async function checkServer(project: string, binary: string, assets: number): Promise<void> {
  const server = spawn(binary, ['serve', '--port', '0', '--json'], {
    cwd: project,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const { url } = JSON.parse(line);
    const page = await (await fetch(url, { headers: { accept: 'text/html' } })).text();
    const script = /<script [^>]*src="([^"]+)"/.exec(page)?.[1];
    assert.ok(script, 'The web app is missing.');
    assert.match((await fetch(new URL(script, url))).headers.get('content-type') ?? '', /javascript/);
    const body = JSON.stringify({ query: '{ assets { totalCount } }' });
    const answer = await fetch(`${url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    assert.deepEqual(JSON.parse(await answer.text()).data, { assets: { totalCount: assets } });
  } finally {
    server.kill();
    await exited;
  }
}

function checkLibrary(project: string, dataset: string): void {
  writeFileSync(join(project, 'consumer.ts'), CONSUMER);
  const compilerOptions = { strict: true, target: 'es2023', module: 'nodenext', types: ['node'] };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['consumer.ts'] }));
  execFileSync(join(ROOT, 'node_modules', '.bin', 'tsc'), { cwd: project, stdio: ['ignore', 2, 2] });
  assert.equal(run(project, process.execPath, 'consumer.js', dataset), 'leaking');
}

const dir = mkdtempSync(join(tmpdir(), 'unseen-package-'));
console.error(`Working in ${dir}, which is kept after a failure.`);
const study = await writeStudy(dir);
for (const [name, specOf] of Object.entries({ tarball: packed, git: gitUrl })) {
  const project = join(dir, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify(PROJECT));
  run(project, 'npm', 'install', '--allow-git=all', specOf(dir), '@types/node@20');
  const binary = join(project, 'node_modules', '.bin', 'unseen');
  checkAudit(project, binary, study.root);
  await checkServer(project, binary, study.assets);
  checkLibrary(project, study.root);
  console.log(`Installed from ${name} on Node ${process.version}: audit, serve, the web app and the library work.`);
}
rmSync(dir, { recursive: true });
