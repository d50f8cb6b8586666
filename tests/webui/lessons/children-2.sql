BEGIN TRANSACTION;
CREATE TABLE children (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        picture TEXT NOT NULL,
        hint_limit INTEGER,
        hints_day TEXT NOT NULL DEFAULT '',
        hints_used INTEGER NOT NULL DEFAULT 0
    , puzzle_steps INTEGER NOT NULL DEFAULT 0);
INSERT INTO "children" VALUES(1,'Fox','fox',NULL,'',0,3);
INSERT INTO "children" VALUES(2,'Owl','owl',NULL,'',0,0);
CREATE TABLE game_mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        reason TEXT NOT NULL,
        noted INTEGER NOT NULL,
        PRIMARY KEY (child, game, reason)
    );
INSERT INTO "game_mistakes" VALUES(1,'ab257925dab6e458','gap',1);
CREATE TABLE matches (
        child INTEGER PRIMARY KEY REFERENCES children ON DELETE CASCADE,
        id TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL
    );
INSERT INTO "matches" VALUES(1,'ab257925dab6e458','{"rules": {"name": "kids", "house": ["wrap"], "inks": ["R", "B", "G", "Y"]}, "strength": 2, "deal": ["R1 R9 B4 G10 Y2 Y3 Y3 Y7 Y9 J", "R7 B3 B6 G1 G8 Y10", "Y9 B2 Y10 G3 B10 B7 G9 B1 Y7 B3 R3 Y4 Y5 Y8 R3 R5 R4 Y8 R6 G4 Y6 G5 R10 R6 R9 B2 Y1 R8 G9 Y5 B7 R7 G5 B4 B1 G1 R2 B5 R1 B8 Y2 B10 R10 G3 B9 G2 Y6 G6 B6 G7 R5 R2 Y4 G6 B5 G8 B9 R8 Y1 B8 G7 G10 G2"], "events": [["drew", 0], ["played", 1, "R4 G4 J"]], "laid": "R4 G4 J | Y2", "refusals": [[0, "gap"]], "begun": false, "plan": null}');
INSERT INTO "matches" VALUES(2,'c1418922905ebc6a','{"rules": {"name": "kids", "house": [], "inks": ["R", "B", "G", "Y"]}, "strength": 3, "deal": null, "events": [["recounted", 0, 8], ["played", 0, "R3 R4 R5"]], "laid": "R3 R4 R5", "refusals": [], "begun": true, "plan": "R2 R3 R4 R5 | B7 G7 Y7"}');
CREATE TABLE mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        reason TEXT NOT NULL,
        made INTEGER NOT NULL,
        due INTEGER NOT NULL, in_game INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (child, reason)
    );
INSERT INTO "mistakes" VALUES(1,'gap',1,2,1);
CREATE TABLE results (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        won INTEGER NOT NULL,
        computer INTEGER NOT NULL,
        PRIMARY KEY (child, game)
    );
INSERT INTO "results" VALUES(1,'cf8c0232a1dc',1,0);
INSERT INTO "results" VALUES(2,'cf8c0232a1dc',0,0);
CREATE TABLE stars (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        stars INTEGER NOT NULL, perfect_days INTEGER NOT NULL DEFAULT 0, last_perfect_day TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (child, lesson)
    );
INSERT INTO "stars" VALUES(1,'runs',3,1,'2020-01-31');
CREATE TABLE stickers (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        game TEXT NOT NULL,
        PRIMARY KEY (child, lesson)
    );
INSERT INTO "stickers" VALUES(1,'runs','cf8c0232a1dc');
INSERT INTO "stickers" VALUES(1,'opening','cf8c0232a1dc');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('children',2);
COMMIT;
PRAGMA user_version = 2;
