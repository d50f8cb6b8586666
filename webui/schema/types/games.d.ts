// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface PicturedTable {
    table?: string | null;
    sets?: GivenSet[] | null;
    width?: number | null;
    height?: number | null;
  }

  interface AreaForm {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    area?: string;
  }

  interface Hosting {
    deal?: boolean;
  }

  interface NewGame {
    deal?: boolean;
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    table?: string | null;
    sets?: GivenSet[] | null;
    width?: number | null;
    height?: number | null;
    area?: [number, number][] | null;
    players: string[];
    pictures?: string[];
    children?: (number | null)[];
    first?: number;
    racks?: number[] | null;
    opened?: boolean[] | null;
  }

  interface GameId {
    id: string;
  }

  interface GameChange {
    revision?: number | null;
  }

  interface TableChange {
    revision?: number | null;
    table?: string | null;
    sets?: GivenSet[] | null;
    width?: number | null;
    height?: number | null;
    ignore?: string[];
    seat?: number | null;
  }

  interface TurnRequest {
    revision?: number | null;
    table?: string | null;
    sets?: GivenSet[] | null;
    width?: number | null;
    height?: number | null;
    ignore?: string[];
    seat?: number | null;
    draw?: boolean;
    dry_run?: boolean;
  }

  interface GameCorrection {
    revision?: number | null;
    table?: string | null;
    sets?: GivenSet[] | null;
    width?: number | null;
    height?: number | null;
    ignore?: string[];
    seat?: number | null;
    action: string;
    tiles?: number | null;
    ends_turn?: boolean;
    rack?: number | null;
    number?: number | null;
  }

  interface LaidTable {
    revision?: number | null;
    table?: string | null;
    sets?: GivenSet[] | null;
  }

  interface UndoRequest {
    revision?: number | null;
    keep?: number | null;
  }

  interface AreaChange {
    revision?: number | null;
    area?: [number, number][] | null;
  }

  interface BoxChange {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    revision?: number | null;
  }

  interface GamePlayer {
    name: string;
    tiles: number;
    opened: boolean;
    picture: string;
    child?: number | null;
    small_hand?: number | null;
  }

  interface GameOptions {
    rules: string;
    house: string[];
    inks: string;
    tiles?: string;
  }

  interface HistoryPlace {
    number: number;
    kind: string;
    seat: number | null;
    message: string;
  }

  interface HistoryLine {
    number: number;
    kind: string;
    seat: number | null;
    message: string;
    from_rack: string[];
    played: [number, number][];
    taken_from: [number, number][];
    moved: MovedTile[];
    tactics: UsedTactic[];
    sure?: boolean;
  }

  interface Ending {
    kind: "rack_empty" | "won";
    message: string;
    seat?: number | null;
    note?: string;
  }

  interface GameState {
    id: string;
    players: GamePlayer[];
    turn: number;
    to_play: number;
    pile: number;
    table: string;
    winners: number[];
    revision: number;
    confirmed: boolean;
    next: string | null;
    options: GameOptions;
    area: [number, number][] | null;
    last: HistoryLine | null;
    by_hand?: boolean;
    laid?: string | null;
    question?: OpenQuestion | null;
    refusal?: RefusedMove | null;
    ending?: Ending | null;
    upset?: boolean;
    changed?: number | null;
    on_a_screen?: boolean;
  }

  interface Damage {
    id: string;
    message: string;
  }

  interface GameList {
    games: GameState[];
    damaged?: Damage[];
    more?: boolean;
  }

  interface RefusedLine {
    number: number;
    after: number;
    seat: number | null;
    reason: Reason;
    message: string;
  }

  interface GameHistory {
    revision: number;
    history: HistoryLine[];
    refused?: RefusedLine[];
  }

  interface Dispute {
    number: number;
    kind: string;
    seat: number | null;
    message: string;
    from_rack: string[];
    played: [number, number][];
    taken_from: [number, number][];
    moved: MovedTile[];
    tactics: UsedTactic[];
    sure?: boolean;
    status: Status;
    reason: Reason | null;
    rules: string[];
    notes: string[];
    before: Side;
    after: Side;
  }

  interface TurnAnswer {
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
    ignored: string[];
    game?: GameState | null;
    before?: Side | null;
  }

  interface TapRequest {
    revision?: number | null;
    table?: string | null;
    sets?: GivenSet[] | null;
    width?: number | null;
    height?: number | null;
    ignore?: string[];
    seat?: number | null;
    claim: Claim;
    live?: boolean;
    anyway?: boolean;
  }
}
