import { fileURLToPath } from 'node:url';
import type { UserConfig } from 'vite';

/** The routes of `unseen serve`, which `npx vite src/web` passes on to it with their Host and Origin unchanged. */
const SERVER_ROUTES = '^/(graphql|preview|download|session)\\b';

export default {
  resolve: { alias: { '@docs': fileURLToPath(new URL('../../docs', import.meta.url)) } },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // `/assets` is one of the app's own pages.
    assetsDir: 'static',
    // The server's content security policy takes no fonts from data URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
  server: { proxy: { [SERVER_ROUTES]: { target: 'http://127.0.0.1:4000' } } },
} satisfies UserConfig;
