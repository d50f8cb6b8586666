BEGIN TRANSACTION;
CREATE TABLE children (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        picture TEXT NOT NULL,
        hint_limit INTEGER,
        hints_day TEXT NOT NULL DEFAULT '',
        hints_used INTEGER NOT NULL DEFAULT 0
    , puzzle_steps INTEGER NOT NULL DEFAULT 0);
INSERT INTO "children" VALUES(1,'Fox','fox',NULL,'',0,0);
INSERT INTO "children" VALUES(2,'Owl','owl',NULL,'',0,0);
CREATE TABLE game_mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        reason TEXT NOT NULL,
        noted INTEGER NOT NULL, due_before INTEGER,
        PRIMARY KEY (child, game, reason)
    );
INSERT INTO "game_mistakes" VALUES(1,'0a7e1ef46555','gap',1,NULL);
INSERT INTO "game_mistakes" VALUES(1,'80dc1885e1f2','gap',1,2);
CREATE TABLE matches (
        child INTEGER PRIMARY KEY REFERENCES children ON DELETE CASCADE,
        id TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL
    );
CREATE TABLE mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        reason TEXT NOT NULL,
        made INTEGER NOT NULL,
        due INTEGER NOT NULL, in_game INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (child, reason)
    );
INSERT INTO "mistakes" VALUES(1,'gap',2,2,1);
CREATE TABLE noted_games (game TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "noted_games" VALUES('0a7e1ef46555',2);
INSERT INTO "noted_games" VALUES('80dc1885e1f2',2);
CREATE TABLE results (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        won INTEGER NOT NULL,
        computer INTEGER NOT NULL,
        PRIMARY KEY (child, game)
    );
INSERT INTO "results" VALUES(1,'0a7e1ef46555',1,0);
INSERT INTO "results" VALUES(2,'0a7e1ef46555',0,0);
INSERT INTO "results" VALUES(1,'80dc1885e1f2',1,0);
INSERT INTO "results" VALUES(2,'80dc1885e1f2',0,0);
CREATE TABLE stars (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        stars INTEGER NOT NULL, perfect_days INTEGER NOT NULL DEFAULT 0, last_perfect_day TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (child, lesson)
    );
CREATE TABLE stickers (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        game TEXT NOT NULL,
        PRIMARY KEY (child, lesson, game)
    );
INSERT INTO "stickers" VALUES(1,'opening','0a7e1ef46555');
INSERT INTO "stickers" VALUES(1,'runs','0a7e1ef46555');
INSERT INTO "stickers" VALUES(1,'opening','80dc1885e1f2');
INSERT INTO "stickers" VALUES(1,'runs','80dc1885e1f2');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('children',2);
COMMIT;
PRAGMA user_version = 3;
