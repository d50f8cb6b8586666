BEGIN TRANSACTION;
CREATE TABLE children (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        picture TEXT NOT NULL,
        hint_limit INTEGER,
        hints_day TEXT NOT NULL DEFAULT '',
        hints_used INTEGER NOT NULL DEFAULT 0
    , puzzle_steps INTEGER NOT NULL DEFAULT 0, little INTEGER NOT NULL DEFAULT 0, small_hand INTEGER NOT NULL DEFAULT 0, hinted_turn TEXT NOT NULL DEFAULT '');
INSERT INTO "children" VALUES(1,'Fox','fox',NULL,'2027-01-02',1,0,1,1,'a7b2ed9344b3f853 0');
CREATE TABLE game_mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        reason TEXT NOT NULL,
        noted INTEGER NOT NULL, due_before INTEGER,
        PRIMARY KEY (child, game, reason)
    );
CREATE TABLE matches (
        child INTEGER PRIMARY KEY REFERENCES children ON DELETE CASCADE,
        id TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL
    );
INSERT INTO "matches" VALUES(1,'a7b2ed9344b3f853','{"rules": {"name": "kids", "house": [], "inks": ["R", "B", "G", "Y"]}, "strength": 1, "deal": ["R7 B4 B5 G10 Y2 J", "R3 R4 R5 R7 R8 B6 G4 G9 Y3", "G5 B3 R1 G6 R10 B10 B8 G10 B1 G8 B4 Y10 G7 B10 Y8 R8 B2 G9 R1 B1 G3 B7 Y8 Y6 R2 G5 Y7 R2 Y4 Y5 Y3 Y5 R5 B9 Y4 R4 Y10 Y7 G2 R3 G1 Y2 R9 Y6 B3 G7 B7 J Y9 B6 B5 R6 G1 B9 Y1 Y9 B2 R9 G3 R6 G4 R10 G6 G8 Y1 B8 G2"], "events": [], "laid": "", "refusals": [], "begun": false, "plan": null, "hand": "", "small_hand": true, "held_back": true}');
CREATE TABLE mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        reason TEXT NOT NULL,
        made INTEGER NOT NULL,
        due INTEGER NOT NULL, in_game INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (child, reason)
    );
INSERT INTO "mistakes" VALUES(1,'gap',1,2,0);
CREATE TABLE needs (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        need REAL NOT NULL,
        PRIMARY KEY (child, lesson)
    );
INSERT INTO "needs" VALUES(1,'runs',0.6);
CREATE TABLE noted_games (game TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE results (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        won INTEGER NOT NULL,
        computer INTEGER NOT NULL,
        PRIMARY KEY (child, game)
    );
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('children',1);
COMMIT;
PRAGMA user_version = 4;
