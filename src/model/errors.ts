/** A request that must be refused. The CLI and GraphQL both show its code, message and remedy. */
export class UserError extends Error {
  override readonly name = 'UserError';

  constructor(
    /** Scripts match on this, so changing one is a breaking change. Upper snake case. */
    readonly code: string,
    /** The facts: which file, row or ID, and what is wrong with it. */
    message: string,
    /** What to do next. */
    readonly remedy: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const MOST_PROBLEMS_SHOWN = 20;

/** A heading and its problems, one a line, cut short where there are many. */
export function listProblems(heading: string, problems: readonly string[], total = problems.length): string {
  const lines = problems.slice(0, MOST_PROBLEMS_SHOWN);
  if (total > lines.length) lines.push(`and ${total - lines.length} more`);
  return [heading, ...lines].join('\n  ');
}
