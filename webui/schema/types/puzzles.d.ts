// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface PuzzleRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    level: number;
    seed?: number | null;
    child?: number | null;
  }

  interface PuzzleName {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    level: number;
    seed: number;
  }

  interface PuzzleAnswer {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    level: number;
    seed: number;
    table: string;
  }

  interface AskedPuzzle {
    table: string;
    rack: string;
    solution: string;
    level: number;
    seed: number;
    message: string;
    steps: MoveStep[];
  }

  interface PuzzleOutcome {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    child: number;
    level?: number | null;
    seed?: number | null;
    slipped?: boolean;
    shown?: boolean;
  }

  interface NextPuzzle {
    level: number;
    message?: string;
  }
}
