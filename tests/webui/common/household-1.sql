PRAGMA user_version = 1;
CREATE TABLE household (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    origin INTEGER NOT NULL,
    rules TEXT NOT NULL,
    inks TEXT NOT NULL,
    tiles TEXT NOT NULL,
    house TEXT NOT NULL
);
INSERT INTO household VALUES (1, 3, 'kids', 'RBYK', 'Grandma''s', '["wrap"]');
