// Runs the contract and end-to-end suites on Neo4j and Qdrant. Arguments go to Jest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { withServices } from './start-services.js';

const JEST = fileURLToPath(new URL('../../node_modules/jest/bin/jest.js', import.meta.url));
const NODE_FLAGS = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning'];

process.exitCode = await withServices(async ({ description, env }, signal) => {
  console.error(`Testing against ${description}.`);
  const jest = spawn(
    process.execPath,
    [...NODE_FLAGS, JEST, '--config=jest.services.config.js', ...process.argv.slice(2)],
    {
      env: { ...process.env, ...env },
      stdio: 'inherit',
    },
  );
  signal.addEventListener('abort', () => jest.kill());
  const [status] = await once(jest, 'exit');
  console.error(`Tested against ${description}.`);
  return status ?? 1;
});
