-- A file as version 1 wrote it. Never change this: later versions must go on reading it.
CREATE TABLE children (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    picture TEXT NOT NULL,
    hint_limit INTEGER,
    hints_day TEXT NOT NULL DEFAULT '',
    hints_used INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE stars (
    child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    stars INTEGER NOT NULL,
    PRIMARY KEY (child, lesson)
);
CREATE TABLE mistakes (
    child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
    reason TEXT NOT NULL,
    made INTEGER NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (child, reason)
);
INSERT INTO children VALUES (1, 'Zoë', 'owl', 2, '2020-01-31', 2);
INSERT INTO stars VALUES (1, 'groups', 3), (1, 'runs', 3);
INSERT INTO mistakes VALUES (1, 'gap', 3, 1), (1, 'too_short', 1, 0);
PRAGMA user_version = 1;
