import { spawnSync } from 'node:child_process';
import { describe, expect, it } from '@jest/globals';
import { aFile, scratchPath } from '../support/scratch.js';

const GREEN = { success: true, numTotalTests: 3, numPassedTests: 3, numRuntimeErrorTestSuites: 0 };
const aReport = (more = {}) => aFile('report.json', JSON.stringify({ ...GREEN, ...more }));

describe("CI's closing line", () => {
  it.each([
    ['all is well', ['0', aReport(), aReport()], '6 passed, 0 failed', 0],
    ['a check failed', ['1', aReport()], '3 passed, 1 failed', 1],
    ['tests were skipped', ['0', aReport({ numPassedTests: 1 })], '1 passed, 2 failed', 1],
    ['a suite did not load', ['0', aReport({ success: false, numRuntimeErrorTestSuites: 1 })], '3 passed, 1 failed', 1],
    ['a run left no report', ['0', scratchPath()], '0 passed, 1 failed', 1],
  ])('is right when %s', (_, args, line, status) => {
    const run = spawnSync(process.execPath, ['scripts/count-results.mjs', ...args], { encoding: 'utf8' });
    expect([run.stdout.trim(), run.status]).toEqual([line, status]);
  });
});
