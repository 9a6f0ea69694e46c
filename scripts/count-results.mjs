// Prints "N passed, N failed" for Jest's JSON reports. Usage: count-results.mjs FAILED_STEPS REPORT...
import { existsSync, readFileSync } from 'node:fs';

const [failedSteps, ...paths] = process.argv.slice(2);
let [passed, failed] = [0, Number(failedSteps)];
for (const path of paths) {
  const report = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
  // A suite that could not load, a skipped test and a run that left no report are failures too.
  const failures = report ? report.numTotalTests - report.numPassedTests + report.numRuntimeErrorTestSuites : 1;
  passed += report?.numPassedTests ?? 0;
  failed += Math.max(failures, report?.success && report.numTotalTests > 0 ? 0 : 1);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
