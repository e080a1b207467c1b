// `npm run mutate`. docs/reference/measurements.md has the method.
export default {
  mutate: ['packages/core/src/{log,calls,children,run}/*.ts'],
  plugins: ['./test/mutation/plugin.js'],
  testRunner: 'warm-vitest',
  coverageAnalysis: 'perTest',
  // These run once, as a module loads, so each would need a new process and every test.
  ignoreStatic: true,
  concurrency: 2,
  timeoutMS: 20_000,
  dryRunTimeoutMinutes: 2,
  maxTestRunnerReuse: 300,
  reporters: ['clear-text', 'json', 'html', 'progress-append-only'],
  clearTextReporter: { reportMutants: false, reportTests: false },
  jsonReporter: { fileName: '.mutation/report.json' },
  htmlReporter: { fileName: '.mutation/report.html' },
  tempDirName: '.mutation/copies',
  ignorePatterns: ['/.*', 'dist', '/test/bench'],
  thresholds: { high: 90, low: 85, break: 85 },
  // Vitest strips the types, and Stryker cannot read a tsconfig with TypeScript 7.
  disableTypeChecks: false,
  tsconfigFile: 'none',
};
