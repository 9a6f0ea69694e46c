import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import {
  type DocumentNode,
  GraphQLError,
  type GraphQLFormattedError,
  getDirectiveValues,
  getVariableValues,
  type OperationDefinitionNode,
} from 'graphql';
import type { RequestContext } from './context.js';
import { refusalOf, statusOf } from './errors.js';
import { checkSize, type Limits } from './limits.js';
import { AT_DIRECTIVE, getSchema } from './schema.js';

/** One cause can fail a field of every item in a page. */
const MOST_ERRORS = 100;

/** Apollo, with all that depends on the environment or speaks to its makers turned off. */
export function createApollo(limits: Limits): ApolloServer<RequestContext> {
  return new ApolloServer<RequestContext>({
    schema: getSchema(),
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    parseOptions: { maxTokens: limits.tokens },
    formatError,
    plugins: [
      admission(limits),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}

/** Holds each request to the limits, and fixes its revision before any resolver runs. */
function admission(limits: Limits): ApolloServerPlugin<RequestContext> {
  return {
    requestDidStart: async () => ({
      async didResolveOperation({ schema, document, operation, request, contextValue: context }) {
        // Apollo itself refuses a request that names none of its operations.
        if (!operation) return;
        const { variables = {} } = request;
        if (operation.operation === 'mutation') context.deadline.lift();
        context.observer.onOperation(operation.name?.value);
        try {
          checkSize(schema, { query: onlyWith(document, operation), variables }, limits);
          await context.readAt(revisionNamed(operation, variables));
        } catch (error) {
          throw refuseRequest(error as Error);
        }
      },
      async didEncounterErrors({ errors, contextValue }) {
        for (const cause of new Set(errors.map(causeOf))) contextValue.observer.onError(cause);
      },
      async willSendResponse({ response: { body }, contextValue: { view } }) {
        if (body.kind !== 'single') return;
        body.singleResult.errors &&= body.singleResult.errors.slice(0, MOST_ERRORS);
        if (view) body.singleResult.extensions = { revision: view.at };
      },
    }),
  };
}

function onlyWith(document: DocumentNode, operation: OperationDefinitionNode): DocumentNode {
  const definitions = document.definitions.filter((each) => each === operation || each.kind !== operation.kind);
  return { ...document, definitions };
}

function revisionNamed(operation: OperationDefinitionNode, variables: Record<string, unknown>): number | undefined {
  if (!operation.directives?.length) return undefined;
  const { coerced } = getVariableValues(getSchema(), operation.variableDefinitions ?? [], variables);
  return (getDirectiveValues(AT_DIRECTIVE, operation, coerced)?.revision as number | null) ?? undefined;
}

function refuseRequest(error: Error): GraphQLError {
  const isBadInput = error instanceof GraphQLError;
  return new GraphQLError(error.message, {
    originalError: isBadInput ? undefined : error,
    extensions: { code: 'BAD_USER_INPUT', http: { status: isBadInput ? 400 : statusOf(error) } },
  });
}

/** What a resolver or `admission` threw. GraphQL's own complaints about a request have no other cause. */
function causeOf(error: unknown): unknown {
  const isWrapper = error instanceof GraphQLError && (error.path || error.extensions.code === 'BAD_USER_INPUT');
  return (isWrapper && error.originalError) || error;
}

function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const cause = causeOf(error);
  return cause instanceof GraphQLError ? formatted : { ...formatted, ...refusalOf(cause) };
}
