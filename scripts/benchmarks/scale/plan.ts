import type { Deployment, Door, Table } from './subjects.js';
import type { Contender } from './workspace.js';

/** What one run of the benchmark is to time. */
export interface Plan {
  tables: Table[];
  deployments: Deployment[];
  doors: Door[];
  /** Whether the task was asked for, and has no figure that stands. */
  isDue(contender: Contender, task: string): boolean;
  envOf(deployment: Deployment): NodeJS.ProcessEnv;
}
