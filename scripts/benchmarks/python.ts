import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The path of a Python that has these packages, installed on first use in an environment under `.cache/`. */
export function pythonWith(name: string, requirements: readonly string[]): string {
  const venv = fileURLToPath(new URL(`../../.cache/${name}`, import.meta.url));
  const python = join(venv, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  const [installed, wanted] = [join(venv, 'installed.txt'), requirements.join('\n')];
  if (existsSync(installed) && readFileSync(installed, 'utf8') === wanted) return python;
  execFileSync('python3', ['-m', 'venv', '--clear', venv], { stdio: ['ignore', 2, 2] });
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', ...requirements], { stdio: ['ignore', 2, 2] });
  writeFileSync(installed, wanted);
  return python;
}
