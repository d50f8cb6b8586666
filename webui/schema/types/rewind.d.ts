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
}
