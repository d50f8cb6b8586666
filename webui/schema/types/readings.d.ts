// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface ReadRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    preview?: string;
    racks?: "none" | "sure" | "likely";
  }

  interface HiddenRack {
    id: number;
    outline: [number, number][];
    sure: boolean;
  }

  interface Preview {
    url: string;
    width: number;
    height: number;
  }

  interface ReadTile {
    tile: string;
    sure: boolean;
    outline: [number, number][] | null;
    alternatives?: string[] | null;
  }

  interface ReadSet {
    tiles: ReadTile[];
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
    doubt: Doubt | null;
  }

  interface Reading {
    status: Status;
    reason: Reason | null;
    message: string;
    at: [number, number][];
    sets: ReadSet[];
    played?: [number, number][];
    taken?: string[];
    taken_from?: [number, number][];
    rests_on?: Ruling[];
    notes?: string[];
    looks_like?: OtherBox | null;
    advice: Advice[];
    advice_messages: string[];
  }

  interface PhotoFacts {
    seconds?: number | null;
    photo: string;
    ms: number;
    width: number;
    height: number;
  }

  interface PhotoReading {
    seconds?: number | null;
    photo: string;
    ms: number;
    width: number;
    height: number;
    status: Status;
    reason: Reason | null;
    message: string;
    at: [number, number][];
    sets: ReadSet[];
    played?: [number, number][];
    taken?: string[];
    taken_from?: [number, number][];
    rests_on?: Ruling[];
    notes?: string[];
    looks_like?: OtherBox | null;
    advice: Advice[];
    advice_messages: string[];
    racks?: HiddenRack[];
    preview?: Preview | null;
    drawn?: string | null;
  }
}
