// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface CheckRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    table?: string | null;
    sets?: GivenSet[] | null;
    before?: string | null;
    opened?: boolean;
  }

  interface Position {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    table: string;
    rack: string;
    opened?: boolean;
  }

  interface BestMove {
    play: string;
    table: string;
  }

  interface JudgedTile {
    tile: string;
  }

  interface Mending {
    remove: number[];
    add: string[];
    tiles: string[];
    message: string;
  }

  interface JudgedSet {
    tiles: JudgedTile[];
    status: Status;
    reason: Reason | null;
    at: number[];
    jokers: string[][];
    message: string;
    mark?: "invalid" | "none" | null;
    stands_for?: string[];
    kind?: Kind | null;
    order?: string[];
    split_at?: number[];
    rests_on?: Ruling[];
    notes?: string[];
    fix?: Mending | null;
  }

  interface OtherBox {
    rules: string;
    inks: string;
    message: string;
  }

  interface Judgement {
    status: Status;
    reason: Reason | null;
    message: string;
    at: [number, number][];
    sets: JudgedSet[];
    played?: [number, number][];
    taken?: string[];
    taken_from?: [number, number][];
    rests_on?: Ruling[];
    notes?: string[];
    looks_like?: OtherBox | null;
  }
}
