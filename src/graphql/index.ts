export { DEFAULT_LIMITS, type Limits } from './limits.js';
export { schemaText } from './schema.js';
export { type RunningServer, type ServerOptions, startServer } from './server/server.js';
