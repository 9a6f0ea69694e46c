/**
 * Format version 1. A row with `added` and `retired` holds at revision `r` when `added <= r < retired`.
 * Text that many rows repeat (kinds, collections, origins, partitions) is kept once, in `terms`.
 */
export const SCHEMA = `
  CREATE TABLE terms (term INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
  CREATE TABLE leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, expires INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE revisions (number INTEGER PRIMARY KEY, node_count INTEGER NOT NULL, body TEXT NOT NULL);
  -- Holds a row while anything is written above head.
  CREATE TABLE drafts (revision INTEGER PRIMARY KEY);

  CREATE TABLE records (type TEXT, name TEXT, version INTEGER, body TEXT, PRIMARY KEY (type, name));

  CREATE TABLE names (kind INTEGER, key TEXT, no INTEGER, added INTEGER, PRIMARY KEY (kind, key)) WITHOUT ROWID;
  CREATE TABLE entities (no INTEGER PRIMARY KEY, added INTEGER, kind INTEGER, key TEXT);
  CREATE TABLE assets (
    no INTEGER, added INTEGER, retired INTEGER,
    collection INTEGER, -- Null where several list the asset.
    present INTEGER, sha256 TEXT, content_hash TEXT, body TEXT,
    PRIMARY KEY (no, added)
  ) WITHOUT ROWID;
  CREATE INDEX assets_by_sha256 ON assets (sha256) WHERE sha256 IS NOT NULL;
  CREATE INDEX assets_by_content_hash ON assets (content_hash) WHERE content_hash IS NOT NULL;
  CREATE TABLE used_blocks (block INTEGER PRIMARY KEY);
  CREATE TABLE blocks (tag INTEGER, block INTEGER, PRIMARY KEY (tag, block)) WITHOUT ROWID;

  CREATE TABLE link_runs (
    side INTEGER, block INTEGER, first INTEGER, last INTEGER, added INTEGER, details TEXT, cells BLOB
  );
  CREATE INDEX link_runs_by_node ON link_runs (side, block, last, first, added);
  -- Each ends the versions of a link from before its revision.
  CREATE TABLE retired_links (
    source INTEGER, target INTEGER, kind INTEGER, collection TEXT, revision INTEGER,
    PRIMARY KEY (source, target, kind, collection, revision)
  ) WITHOUT ROWID;
  CREATE INDEX retired_links_by_target ON retired_links (target);

  CREATE TABLE edges (
    id TEXT, added INTEGER, retired INTEGER, a INTEGER, b INTEGER,
    kind TEXT, status TEXT, reviewed INTEGER, score REAL, body TEXT,
    PRIMARY KEY (id, added)
  ) WITHOUT ROWID;
  CREATE INDEX edges_by_a ON edges (a);
  CREATE INDEX edges_by_b ON edges (b);

  CREATE TABLE documents (
    type TEXT, name TEXT, added INTEGER, retired INTEGER, body TEXT,
    PRIMARY KEY (type, name, added)
  );

  CREATE TABLE placement_sets (set_no INTEGER PRIMARY KEY, name TEXT UNIQUE, split TEXT, added INTEGER);
  CREATE TABLE placements (
    set_no INTEGER, asset INTEGER,
    outcome INTEGER, -- The partition, exclusion and rule, as one term.
    position INTEGER, root INTEGER, cause INTEGER,
    PRIMARY KEY (set_no, asset, outcome)
  ) WITHOUT ROWID;

  CREATE TABLE caches (cache INTEGER PRIMARY KEY, key TEXT UNIQUE, claim TEXT, written INTEGER);
  CREATE TABLE stamps (cache INTEGER, revision INTEGER, PRIMARY KEY (cache, revision)) WITHOUT ROWID;
  CREATE TABLE groups (
    cache INTEGER, root INTEGER, added INTEGER, retired INTEGER, size INTEGER, id TEXT,
    PRIMARY KEY (cache, root, added)
  ) WITHOUT ROWID;
  CREATE INDEX groups_by_size ON groups (cache, size DESC, root);
  CREATE INDEX groups_by_id ON groups (cache, id);
  CREATE TABLE members (
    cache INTEGER, asset INTEGER, added INTEGER, retired INTEGER, root INTEGER,
    PRIMARY KEY (cache, asset, added)
  ) WITHOUT ROWID;
  CREATE INDEX members_by_root ON members (cache, root, asset);
`;

/**
 * Added to format version 1 as a catalog is opened. An earlier release can still read it and write to it: SQLite keeps
 * the indexes up, and the runs that it writes have no `kind`.
 */
export const ADDITIONS = `
  ALTER TABLE link_runs ADD COLUMN kind INTEGER; -- Null unless all its links are of this one.
  DROP INDEX link_runs_by_node;
  CREATE INDEX link_runs_by_node ON link_runs (side, block, last, first, added, kind);
  CREATE INDEX edges_by_state ON edges (status, kind, reviewed, id, added, retired, score);
`;

export const HAS_ADDITIONS = `SELECT 1 FROM sqlite_schema WHERE name = 'edges_by_state'`;

/** The condition that a row of the table holds at revision `@at`. */
export function holds(table: string): string {
  return `${table}.added <= @at AND (${table}.retired IS NULL OR ${table}.retired > @at)`;
}

/** The values of a JSON array parameter, for use after `IN`. */
export function listed(parameter: string): string {
  return `(SELECT value FROM json_each(@${parameter}))`;
}
