// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface Choice {
    value: string;
    label: string;
    icon?: string;
    seat?: number | null;
    hold?: boolean;
  }

  interface Exhibit {
    sets: ShownSet[];
    preview: Preview | null;
    caption?: string;
    only: number[];
    asked?: [number, number][];
    around?: [number, number][][];
  }

  interface OpenQuestion {
    id: string;
    form: "choice" | "tiles" | "doubt" | "table";
    about: string;
    message: string;
    choices?: Choice[];
    seat?: number | null;
    exhibits?: Exhibit[];
    tips?: string[];
    aside?: boolean;
  }

  interface Reply {
    table?: string | null;
    sets?: GivenSet[] | null;
    question: string;
    choice?: string;
    tiles?: [number, number][];
  }

  interface RefusedMove {
    number: number;
    seat: number | null;
    message: string;
    why: string;
    verdict: TurnVerdict;
    before: Side;
    after: Side;
    strays: string[];
  }

  interface Appeal {
    table?: string | null;
    sets?: GivenSet[] | null;
    action: "hide" | "put_back" | "reread" | "ignore" | "allow";
    revision?: number | null;
    tile?: string | null;
  }
}
