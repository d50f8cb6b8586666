// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface CompareRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    table?: string | null;
    sets?: GivenSet[] | null;
    before: string;
    opened?: boolean;
  }

  interface ShownTile {
    tile: string;
    outline?: [number, number][] | null;
    sure?: boolean;
    alternatives?: string[] | null;
  }

  interface ShownSet {
    tiles: ShownTile[];
    doubt?: Doubt | null;
  }

  interface Side {
    sets: ShownSet[];
    preview: Preview | null;
  }

  interface MovedTile {
    from: [number, number];
    to: [number, number];
  }

  interface UsedTactic {
    name: Tactic;
    message: string;
  }

  interface MoveStory {
    from_rack: string[];
    played: [number, number][];
    taken_from: [number, number][];
    moved: MovedTile[];
    tactics: UsedTactic[];
  }

  interface Suspicion {
    before: number[];
    after: number[];
    tile: [number, number] | null;
    instead: [number, number] | null;
  }

  interface PutBackStep {
    tile: string;
    from: [number, number] | null;
    to: [number, number] | null;
    set: string[];
    message: string;
  }

  interface TurnSet {
    tiles: ShownTile[];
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
    doubt?: Doubt | null;
  }

  interface TurnVerdict {
    status: Status;
    reason: Reason | null;
    message: string;
    at: [number, number][];
    sets: TurnSet[];
    played: [number, number][];
    taken?: string[];
    taken_from: [number, number][];
    rests_on?: Ruling[];
    notes?: string[];
    looks_like?: OtherBox | null;
    from_rack?: string[] | null;
    moved?: MovedTile[] | null;
    tactics?: UsedTactic[] | null;
    rules?: string[] | null;
    suspects?: Suspicion[] | null;
    put_back?: PutBackStep[] | null;
  }
}
