import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import neo4j from 'neo4j-driver';
import { freePort } from './free-port.js';
import type { Restartable } from './restartable.js';

const POM = fileURLToPath(new URL('pom.xml', import.meta.url));
const JARS = fileURLToPath(new URL('../../.cache/neo4j', import.meta.url));
const OPENED_PACKAGES = ['java.nio', 'java.io', 'sun.nio.ch'];
const HEAP = '2g';
/** What the docs advise for a million assets. It is taken only as it is used. */
const PAGE_CACHE = '4g';
const LONGEST_START_MS = 5 * 60_000;

export interface MavenNeo4j extends Restartable {
  url: string;
  password: string;
  /** Ends the server, and deletes its data unless that is to be kept. */
  stop(): Promise<void>;
}

/**
 * Starts Neo4j Community on a free loopback port. The first call fetches it into `.cache/`.
 * @param keptIn the folder in which its data lasts from one start to the next. Without one it starts empty.
 */
export async function startMavenNeo4j(keptIn?: string): Promise<MavenNeo4j> {
  install();
  const home = keptIn ?? mkdtempSync(join(tmpdir(), 'unseen-neo4j-'));
  const address = `127.0.0.1:${await freePort()}`;
  configure(home, address);
  let end = async (_signal: NodeJS.Signals): Promise<void> => {};
  const kill = (): Promise<void> => end('SIGKILL');
  const start = async (): Promise<void> => {
    const server = spawn(
      'java',
      [
        `-Xmx${HEAP}`,
        ...OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
        ...['-cp', join(JARS, '*'), 'org.neo4j.server.CommunityEntryPoint'],
        ...[`--home-dir=${home}`, `--config-dir=${join(home, 'conf')}`, '--console-mode'],
      ],
      { stdio: ['ignore', 'pipe', 'inherit'] },
    );
    const exited = once(server, 'exit').catch(() => {});
    end = async (signal) => {
      process.off('exit', kill);
      server.kill(signal);
      await exited;
    };
    process.once('exit', kill);
    const timer = setTimeout(kill, LONGEST_START_MS);
    await untilStarted(server.stdout).finally(() => clearTimeout(timer));
  };
  const stop = async (): Promise<void> => {
    if (keptIn) return end('SIGTERM');
    await kill();
    rmSync(home, { recursive: true, force: true });
  };
  try {
    await start();
    const url = `bolt://${address}`;
    return { url, password: await passwordOf(url, home), kill, start, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function install(): void {
  const installed = join(JARS, 'installed.xml');
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(POM))) return;
  rmSync(JARS, { recursive: true, force: true });
  const goal = ['dependency:copy-dependencies', `-DoutputDirectory=${JARS}`, '-DincludeScope=runtime'];
  execFileSync('mvn', ['--quiet', '--batch-mode', '--file', POM, ...goal], { stdio: ['ignore', 2, 2] });
  copyFileSync(POM, installed);
}

function configure(home: string, address: string): void {
  const settings = [
    'server.bolt.enabled=true',
    `server.bolt.listen_address=${address}`,
    'server.bolt.telemetry.enabled=false',
    'server.http.enabled=false',
    `server.memory.pagecache.size=${PAGE_CACHE}`,
    'db.tx_log.preallocate=false',
    'db.tx_log.rotation.retention_policy=keep_none',
    'dbms.usage_report.enabled=false',
    'dbms.security.auth_enabled=true',
  ];
  mkdirSync(join(home, 'conf'), { recursive: true });
  writeFileSync(join(home, 'conf', 'neo4j.conf'), `${settings.join('\n')}\n`);
}

async function untilStarted(output: NodeJS.ReadableStream): Promise<void> {
  const lines: string[] = [];
  for await (const line of createInterface(output)) {
    if (line.endsWith('Started.')) break;
    lines.push(line);
  }
  output.resume();
  if (!output.readable) throw new Error(`Neo4j did not start. It needs Java 17 or 21.\n${lines.join('\n')}`);
}

/** A new server accepts its well-known password for nothing but replacing it. */
async function passwordOf(url: string, home: string): Promise<string> {
  const file = join(home, 'password');
  if (existsSync(file)) return readFileSync(file, 'utf8');
  const password = randomUUID();
  const driver = neo4j.driver(url, neo4j.auth.basic('neo4j', 'neo4j'), { telemetryDisabled: true });
  try {
    const change = `ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password`;
    await driver.executeQuery(change, { password }, { database: 'system' });
    writeFileSync(file, password, { mode: 0o600 });
    return password;
  } finally {
    await driver.close();
  }
}
