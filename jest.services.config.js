import embedded from './jest.config.js';

// `npm run test:services`: every test that reaches a store, again on Neo4j and Qdrant, and those for them alone.
export default {
  ...embedded,
  testMatch: ['<rootDir>/test/{stores,catalog,graphql,cli}/**/*.test.ts', '**/*.services.test.ts'],
  testPathIgnorePatterns: ['\\.(tools|embedded)\\.test\\.ts$'],
  globalSetup: undefined,
  testTimeout: 300_000,
};
