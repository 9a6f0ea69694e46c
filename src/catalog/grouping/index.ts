export { type ClaimDefinition, defineClaim, listClaims } from './claims.js';
