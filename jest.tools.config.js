import embedded from './jest.config.js';

// `npm run test:tools`: the tests that need ffmpeg, Chromium or Python.
export default { ...embedded, testMatch: ['**/*.tools.test.ts'], testPathIgnorePatterns: [] };
