// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface Asker {
    child?: number | null;
    player?: string;
    turn?: string;
  }

  interface HintRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    table: string;
    rack: string;
    opened?: boolean;
    child?: number | null;
    player?: string;
    turn?: string;
    before?: string | null;
    pile?: number | null;
  }

  interface RackSight {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    sets: GivenSet[];
    table?: string;
    aside?: string;
    held?: number | null;
  }

  interface SeenRack {
    rack: string;
    whole: boolean;
  }

  interface SeatAsked {
    seat: number;
    table?: string | null;
  }

  interface SeatPosition {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    table: string;
    before: string;
    opened: boolean;
    pile: number;
    child: number | null;
    player: string;
    turn: string;
    held: number;
    waits: boolean;
  }

  interface Wiggle {
    seconds: number;
    tiles: string[];
    look_at: number | null;
  }

  interface Instead {
    action: "draw" | "pass" | "end" | "undo";
    message: string;
  }

  interface Peek {
    instead: Instead | null;
    nudge?: Wiggle | null;
  }

  interface Allowance {
    hints_left: number | null;
    paid?: boolean;
  }

  interface HintedMove {
    tile: string;
    look_at: number | null;
    partners: string[];
    steps: MoveStep[];
    play: string;
    table: string;
  }

  interface Hinted {
    simplest: HintedMove | null;
    best: HintedMove | null;
    instead?: string;
    hints_left: number | null;
  }
}
