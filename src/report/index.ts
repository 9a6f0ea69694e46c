export { auditReport } from './audit-report.js';
export { renderCard } from './dataset-card.js';
