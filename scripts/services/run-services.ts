// Runs throwaway services until interrupted, and prints the shell lines that select them.
import { once } from 'node:events';
import { withServices } from './start-services.js';

await withServices(async ({ description, env }, signal) => {
  for (const [name, value] of Object.entries(env)) console.log(`export ${name}=${value}`);
  console.error(`Running ${description}. Interrupt to stop.`);
  const keepAlive = setInterval(() => {}, 60_000);
  await once(signal, 'abort');
  clearInterval(keepAlive);
});
