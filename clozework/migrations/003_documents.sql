-- Sets and drafts become documents. 003_documents.py then fills these tables and drops the old ones.

ALTER TABLE sets RENAME TO old_sets;

-- The tests of every revision, each stored once.
CREATE TABLE document_tests (digest TEXT PRIMARY KEY, body TEXT NOT NULL);

-- The highest number is the document as it stands; the others are there for undo.
CREATE TABLE revisions (
    document TEXT NOT NULL,
    number INTEGER NOT NULL,
    change TEXT NOT NULL,  -- what the teacher did, to name it beside Undo
    body TEXT NOT NULL,  -- JSON, with {"$test": digest} for each test
    PRIMARY KEY (document, number)
);

CREATE TABLE sets (
    document TEXT PRIMARY KEY,
    name TEXT NOT NULL COLLATE NOCASE,
    deleted INTEGER  -- when; it can still be brought back
);
CREATE UNIQUE INDEX sets_by_name ON sets (name) WHERE deleted IS NULL;

-- Only its own browser tab writes to a draft. Another tab works on a copy.
CREATE TABLE drafts (
    document TEXT PRIMARY KEY,
    page TEXT NOT NULL,
    reviewer TEXT NOT NULL COLLATE NOCASE,
    tab TEXT,
    changed INTEGER NOT NULL,
    summary TEXT NOT NULL  -- empty if nothing in it is pinned
);

-- Text that was pasted into the library, and so is in no file of the user's.
CREATE TABLE pasted_texts (name TEXT PRIMARY KEY, text TEXT NOT NULL, credit TEXT NOT NULL);
