// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface FromDevice {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    device: string;
  }

  interface CallIn {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    device: string;
    filming?: boolean;
    claim?: boolean;
    paused?: boolean;
    resume?: boolean;
    in_view?: boolean;
    follow?: boolean | null;
    private?: boolean;
  }

  interface FrameForm {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    area?: string;
    device: string;
    follow?: "true" | "false" | null;
    seconds?: string | null;
  }

  interface DealRequest {
    step: DealStep;
    rules?: string | null;
    starter?: number | null;
  }

  interface DealState {
    step: DealStep;
    called: number | null;
    again: boolean;
    tiles: (string | null)[];
    starter: number | null;
  }

  interface SeatSwap {
    seat: number;
    other: number;
  }

  interface Check {
    name: string;
    good: boolean | null;
    message: string;
  }

  interface Cure {
    tile: string;
    from: [number, number];
    to: [number, number];
    radius: number;
    message: string;
    left: number;
  }

  interface RackAnswer {
    id: number;
    is_rack: boolean;
  }

  interface RackCounts {
    counts: number[];
    to_play?: number | null;
  }

  interface LookRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    device?: string;
    anyway?: boolean;
  }

  interface LiveCorrection {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    device: string;
    sets: GivenSet[];
    version: string;
  }

  interface FrameFacts {
    version: string;
    width: number;
    height: number;
  }

  interface LiveReading {
    version: string;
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
    preview?: Preview | null;
  }

  interface QuarrelLine {
    number: number;
    after: number;
    seat: number | null;
    message: string;
    fresh?: boolean;
  }

  interface Following {
    revision: number;
    seat: number | null;
    verdict: TurnVerdict | null;
    refused: RefusedMove | null;
    nudge: string | null;
    notice: string | null;
    counts?: number[] | null;
    upset?: boolean;
    quarrels?: QuarrelLine[];
  }

  interface LiveState {
    camera: "mine" | "other" | null;
    activity: Activity | "paused" | null;
    send: boolean;
    frame: string | null;
    reading: LiveReading | null;
    tips: string[];
    shown: string | null;
    racks?: HiddenRack[];
    zone?: [number, number][];
    size?: [number, number] | null;
    resumed?: boolean;
    following?: Following | null;
    coach?: Check[];
    deal?: DealState | null;
    cure?: Cure | null;
    seats?: ([number, number] | null)[];
  }
}
