// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface RewindRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    number?: number | null;
  }

  interface Moment {
    numbers: number[];
    number: number | null;
    seconds_ago: number;
    message: string;
    before: Side | null;
    verdict: TurnVerdict | null;
    after: Side | null;
    gone?: string;
  }

  interface ReplayRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    line?: number | null;
    refused?: number | null;
    change?: number | null;
    quarrel?: number | null;
  }

  interface Ring {
    x: number;
    y: number;
    radius: number;
  }

  interface ClipFrame {
    url: string;
    seconds: number;
    rings: Ring[];
  }

  interface Clip {
    width: number;
    height: number;
    frames: ClipFrame[];
    pile?: Ring | null;
  }

  interface Replay {
    kind: string;
    number: number | null;
    seat: number | null;
    status: Status;
    message: string;
    rules: string[];
    notes?: string[];
    before: Side | null;
    after: Side | null;
    story: MoveStory | null;
    verdict?: TurnVerdict | null;
    clip?: Clip | null;
    changes?: number[];
  }
}
