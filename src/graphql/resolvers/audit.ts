import { Ctx, Resolver, Root } from 'type-graphql';
import type { EdgeEvidence } from '../../catalog/grouping/steps.js';
import type { Asset } from '../../model/asset.js';
import type { Audit, EvidencePair, Finding, LabelCounts, PlacedAsset, Severity } from '../../model/audit.js';
import type { Skipped } from '../../model/delivery.js';
import { type Split, splitId } from '../../model/split.js';
import { renderCard } from '../../report/dataset-card.js';
import type { RequestContext } from '../context.js';
import { optionalArg, query, resolved, splitArg } from '../decorators.js';
import { WHOLE_CATALOG_COST } from '../limits.js';
import { type Connection, loadPage, type PageArgs, pageArgs, sliceOf } from '../paging.js';
import { AssetConnection, AssetType } from '../types/asset.js';
import {
  AuditedLabelConnection,
  AuditedPartitionType,
  AuditInput,
  AuditType,
  EvidencePairType,
  EvidenceTableType,
  FigureType,
  FindingType,
  PlacedAssetConnection,
  PlacedAssetType,
  SeverityEnum,
} from '../types/audit.js';
import { SkippedConnection } from '../types/catalog.js';
import { EdgeType } from '../types/edge.js';
import { SplitType } from '../types/split.js';

@Resolver(() => AuditType)
export class AuditResolver {
  @query(
    AuditType,
    "Audits a split at this request's revision. It scans nothing, so what is unscanned leaves it unresolved: `auditStart` scans first. The answer is kept until the catalog changes.",
    { cost: WHOLE_CATALOG_COST },
  )
  async audit(
    @splitArg() split: string,
    @optionalArg('options', AuditInput, 'By default nothing is waived.') options: AuditInput = {},
    @Ctx() { view, loaders, answers }: RequestContext,
  ): Promise<Audit> {
    return answers.audit(view, await loaders.split(split), options);
  }

  @query(String, "A split's dataset card, in Markdown.", { cost: WHOLE_CATALOG_COST })
  async datasetCard(
    @splitArg() split: string,
    @optionalArg('task', String, 'What the dataset is for, in a sentence.') task: string | undefined,
    @optionalArg('options', AuditInput, 'For the audit that it states.') options: AuditInput = {},
    @Ctx() { view, loaders, answers }: RequestContext,
  ): Promise<string> {
    return renderCard(await answers.card(view, await loaders.split(split), { ...options, task }));
  }

  @resolved(SplitType, 'What was audited.')
  split(@Root() audit: Audit, @Ctx() { loaders }: RequestContext): Promise<Split> {
    return loaders.split(splitId(audit.split));
  }

  @resolved([AuditedPartitionType], 'In order.')
  partitions(@Root() audit: Audit): AuditedPartitionType[] {
    return audit.counts;
  }

  @resolved([FindingType], 'Gravest first.')
  findings(
    @Root() audit: Audit,
    @optionalArg('severities', [SeverityEnum], 'Only of these severities.') severities: Severity[] | undefined,
    @optionalArg('checks', [String], 'Only of these checks.') checks: string[] | undefined,
  ): Finding[] {
    return audit.findings.filter(
      ({ severity, check }) => (severities?.includes(severity) ?? true) && (checks?.includes(check) ?? true),
    );
  }

  @resolved(
    PlacedAssetConnection,
    'Every asset that shares a group or a confirmed `CONTAINS` edge with an earlier partition, by ID.',
  )
  leaked(
    @Root() { leaked }: Audit,
    @optionalArg('partition', String, 'Only those in this partition.') name: string | undefined,
    @pageArgs() page: PageArgs,
  ): Connection<PlacedAsset> {
    const wanted = name === undefined ? leaked : leaked.filter(({ partition }) => partition === name);
    return sliceOf('leaked assets', wanted, page, ({ id, partition }) => `${id} ${partition}`);
  }

  @resolved(AuditedLabelConnection, 'Most frequent first.')
  labels(@Root() audit: Audit, @pageArgs() page: PageArgs): Connection<LabelCounts> {
    return sliceOf('labels', audit.labels, page, ({ label }) => label);
  }

  @resolved(SkippedConnection, 'Files and rows that gave no asset, and files that could not be checked.')
  skipped(@Root() audit: Audit, @pageArgs() page: PageArgs): Connection<Skipped> {
    return sliceOf('skipped files', audit.skipped, page, ({ path }) => path);
  }
}

@Resolver(() => FindingType)
export class FindingResolver {
  @resolved(AssetConnection, "The first of its assets, up to the audit's `maxAssets`, oldest first.")
  assets(
    @Root() finding: Finding,
    @pageArgs() page: PageArgs,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Connection<Asset | undefined>> {
    return loadPage(sliceOf('assets of a finding', finding.assets, page, String), (id) => loaders.assetById.load(id));
  }

  @resolved(Boolean, 'It would leave the audit unresolved, but its check was allowed.')
  waived(@Root() finding: Finding): boolean {
    return finding.waived ?? false;
  }

  @resolved([EvidencePairType], 'The strongest examples.')
  pairs(@Root() { evidence }: Finding): EvidencePair[] {
    return evidence.pairs ?? [];
  }

  @resolved(EvidenceTableType, 'The detail, where it is a table.', { nullable: true })
  table(@Root() { evidence }: Finding): object | undefined {
    return evidence.table;
  }

  @resolved([FigureType], 'The numbers behind the summary. Their names are fixed for each check.')
  figures(@Root() { evidence }: Finding): FigureType[] {
    return Object.entries(evidence.figures ?? {}).map(([name, value]) => ({ name, value }));
  }
}

@Resolver(() => EvidencePairType)
export class EvidencePairResolver {
  @resolved(EdgeType, "The edge between the two, turned so that its `a` is this pair's.", { nullable: true })
  edge(@Root() { a, b, edge }: EvidencePair): EdgeEvidence | undefined {
    return edge && { ...edge, a: a.id, b: b.id };
  }
}

@Resolver(() => PlacedAssetType)
export class PlacedAssetResolver {
  @resolved(AssetType, 'The asset.')
  asset(@Root() { id }: PlacedAsset, @Ctx() { loaders }: RequestContext): Promise<Asset | undefined> {
    return loaders.assetById.load(id);
  }
}
