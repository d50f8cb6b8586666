// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface Options {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
  }

  interface GivenTile {
    tile: string;
    sure?: boolean;
    outline?: [number, number][] | null;
    alternatives?: string[] | null;
  }

  interface GivenSet {
    tiles: GivenTile[];
    doubt?: string | null;
  }

  interface GivenTable {
    table?: string | null;
    sets?: GivenSet[] | null;
  }
}
