// Loaded with `node --import` ahead of the CLI. It counts the main thread's writes to files, databases and sockets, and
// before write number PAUSE_AT_WRITE it says so on descriptor 3 and waits for its input to close.
// With PAUSE_AT_PORT it counts only what is sent to that port.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from 'node:net';
import { isMainThread } from 'node:worker_threads';
import Database from 'better-sqlite3';

const { readSync, writeSync } = fs;
const REPORTS = 3;
const port = Number(process.env.PAUSE_AT_PORT);
let writes = 0;

function count(owner, names) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = function (...args) {
      if ((!port || this?.remotePort === port) && ++writes === Number(process.env.PAUSE_AT_WRITE)) {
        writeSync(REPORTS, 'paused\n');
        readSync(0, Buffer.alloc(1));
      }
      return original.apply(this, args);
    };
  }
}

if (isMainThread) {
  const statement = Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1'));
  const changes = ['appendFile', 'copyFile', 'mkdir', 'rename', 'rm', 'writeFile'];
  count(fs, [...changes.map((name) => `${name}Sync`), 'writeSync']);
  count(fs.promises, changes);
  count(statement, ['run']);
  count(Database.prototype, ['exec']);
  count(Socket.prototype, ['write']);
  syncBuiltinESMExports();
  process.on('exit', () => writeSync(REPORTS, `${writes}\n`));
}
