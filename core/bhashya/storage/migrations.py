"""The schema, as ordered steps in SQL that SQLite and PostgreSQL share. A released step never changes."""

MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE works (
        id TEXT PRIMARY KEY, body TEXT NOT NULL, origin TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE previews (id TEXT PRIMARY KEY, body TEXT NOT NULL, parts TEXT NOT NULL);
    CREATE TABLE sections (
        id TEXT PRIMARY KEY, work TEXT NOT NULL REFERENCES works (id), position INTEGER NOT NULL,
        kind TEXT NOT NULL, opening TEXT NOT NULL, body TEXT NOT NULL
    );
    CREATE INDEX sections_by_work ON sections (work, position);

    CREATE TABLE runs (
        id TEXT PRIMARY KEY, created TEXT NOT NULL, plan TEXT NOT NULL, status TEXT NOT NULL,
        note TEXT NOT NULL DEFAULT '', stop_requested INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX runs_by_time ON runs (created);
    CREATE TABLE events (
        run TEXT NOT NULL REFERENCES runs (id), seq INTEGER NOT NULL, type TEXT NOT NULL, key TEXT NOT NULL,
        time DOUBLE PRECISION NOT NULL, data TEXT NOT NULL,
        PRIMARY KEY (run, seq)
    );
    CREATE INDEX runs_running ON runs (id) WHERE status = 'running';
    CREATE TABLE summaries (run TEXT PRIMARY KEY REFERENCES runs (id), work TEXT NOT NULL, body TEXT NOT NULL);
    CREATE INDEX summaries_by_work ON summaries (work);
    CREATE TABLE batches (
        id TEXT PRIMARY KEY, created TEXT NOT NULL, plan TEXT NOT NULL, status TEXT NOT NULL,
        note TEXT NOT NULL DEFAULT '', stop_requested INTEGER NOT NULL DEFAULT 0,
        calls BIGINT NOT NULL DEFAULT 0, tokens BIGINT NOT NULL DEFAULT 0, resumed DOUBLE PRECISION NOT NULL DEFAULT 0
    );
    CREATE TABLE batch_units (
        batch TEXT NOT NULL REFERENCES batches (id), unit INTEGER NOT NULL, title TEXT NOT NULL, opening TEXT NOT NULL,
        run TEXT UNIQUE REFERENCES runs (id),
        PRIMARY KEY (batch, unit)
    );

    CREATE TABLE families (name TEXT PRIMARY KEY, seq INTEGER NOT NULL, body TEXT NOT NULL);
    CREATE TABLE notes (work TEXT NOT NULL, prompt TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (work, prompt));
    CREATE TABLE drafts (name TEXT PRIMARY KEY, body TEXT NOT NULL);

    CREATE TABLE verdicts (
        seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, time DOUBLE PRECISION NOT NULL, reviewer TEXT NOT NULL,
        item TEXT NOT NULL, decision TEXT NOT NULL, run TEXT NOT NULL, replacement TEXT, undoes TEXT, adopts TEXT,
        practice INTEGER NOT NULL, adjudicates INTEGER NOT NULL, local INTEGER NOT NULL, body TEXT NOT NULL
    );
    CREATE INDEX verdicts_by_item ON verdicts (item, reviewer);
    CREATE INDEX verdicts_by_reviewer ON verdicts (reviewer, practice, time);
    CREATE INDEX verdicts_by_run ON verdicts (run);
    CREATE INDEX verdicts_by_replacement ON verdicts (replacement) WHERE replacement IS NOT NULL;
    CREATE INDEX verdicts_by_undoing ON verdicts (undoes) WHERE undoes IS NOT NULL;
    CREATE TABLE rulings (
        item TEXT PRIMARY KEY, kind TEXT NOT NULL, section TEXT NOT NULL, standing TEXT,
        seq INTEGER NOT NULL, body TEXT NOT NULL
    );
    CREATE INDEX rulings_by_section ON rulings (section, kind);
    CREATE INDEX rulings_by_change ON rulings (seq);
    CREATE INDEX rulings_contested ON rulings (item) WHERE standing = 'contested';
    CREATE TABLE irrelevant (item TEXT NOT NULL, unit TEXT NOT NULL, PRIMARY KEY (item, unit));
    CREATE TABLE holdings (
        run TEXT NOT NULL REFERENCES runs (id), item TEXT NOT NULL, unit TEXT NOT NULL, seen TEXT NOT NULL,
        sentences INTEGER NOT NULL, inbox INTEGER NOT NULL,
        PRIMARY KEY (run, item)
    );
    CREATE INDEX holdings_by_item ON holdings (item, inbox, run, sentences);
    CREATE TABLE footprints (
        item TEXT NOT NULL, section TEXT NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL,
        motif TEXT NOT NULL, valence TEXT NOT NULL,
        author TEXT NOT NULL, word TEXT NOT NULL, says TEXT NOT NULL, reading TEXT NOT NULL,
        PRIMARY KEY (item, section, start, stop)
    );
    CREATE INDEX footprints_by_motif ON footprints (motif);
    CREATE INDEX footprints_by_place ON footprints (section, motif, valence, start)
    """,
)
