// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface Asker {
    child?: number | null;
    player?: string;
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
    before?: string | null;
    pile?: number | null;
  }

  interface Allowance {
    hints_left: number | null;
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
