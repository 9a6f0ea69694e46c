export { addToken, listTokens, revokeToken, type TokenSummary } from './tokens.js';
