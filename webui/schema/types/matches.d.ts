// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface NewMatch {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    strength: number;
    real_tiles?: boolean;
    seed?: number | null;
  }

  interface MatchLook {
    table?: string | null;
    sets?: GivenSet[] | null;
    id: string;
    turn: number;
    done?: boolean;
    width?: number;
    height?: number;
    rack?: number | null;
    nudged?: boolean;
  }

  interface ComputerStep {
    tile: string;
    from: [number, number] | null;
    to: [number, number] | null;
    purpose: Tactic | Kind | null;
    goal: string[];
    message: string;
  }

  interface Arrow {
    from: [number, number] | null;
    to: [number, number];
    width: number;
  }

  interface ComputerTurn {
    table: string;
    steps: ComputerStep[];
  }

  interface MatchState {
    id: string;
    strength: number;
    real_tiles: boolean;
    options: Options;
    turn: number;
    racks: number[];
    opened: boolean;
    pile: number;
    to_play: number;
    winners: number[];
    table: string;
    laid: string;
    rack: string;
    left: string;
    hand?: string;
    cue: Cue | null;
    message: string;
    hint_turn: string;
    verdict?: Judgement | null;
    reply?: ComputerTurn | null;
    tile?: string | null;
    purpose?: Tactic | Kind | null;
    goal?: string[];
    arrow?: Arrow | null;
    nudge?: Wiggle | null;
    marked?: number[];
    keepsakes?: Keepsakes | null;
  }
}
