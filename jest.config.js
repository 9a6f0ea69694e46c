// `npm test`: the embedded stores, and nothing but Node.
export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['\\.(tools|services)\\.test\\.ts$'],
  globalSetup: '<rootDir>/test/support/embedded-only.js',
  testEnvironment: '<rootDir>/test/support/environment.js',
  resolver: '<rootDir>/test/support/resolver.cjs',
  testTimeout: 120_000,
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true },
        },
      },
    ],
  },
};
