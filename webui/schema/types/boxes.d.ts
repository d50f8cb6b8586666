// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface TileLabel {
    tile: string;
    outline?: [number, number][] | null;
  }

  interface SetLabel {
    tiles?: TileLabel[];
  }

  interface TableLabel {
    sets?: SetLabel[];
  }

  interface BoxRequest {
    name: string;
  }

  interface CorrectionRequest {
    name: string;
    labels: string;
    confirmed?: "true" | "false";
  }

  interface ForgetRequest {
    name: string;
    id?: string | null;
  }

  interface ReportRequest {
    labels: string;
  }

  interface NamedBox {
    name: string;
    inks: string;
    highest: number;
  }

  interface Learned {
    name: string;
    inks: string;
    highest: number;
    learned: number;
    missing: string[];
    misplaced: string[];
    message: string;
    kept?: boolean;
    set_aside?: string | null;
    photo?: string | null;
  }

  interface StoredBox {
    name: string;
    inks: string;
    highest: number;
    corrections: number;
    pictures: Partial<Record<string, string>>;
  }

  interface DamagedBox {
    name: string;
    inks: string;
    highest: number;
    error: string;
    message: string;
  }

  interface BoxList {
    boxes: (StoredBox | DamagedBox)[];
  }

  interface CorrectionAdded {
    id: string;
    message: string;
    contradicts?: string | null;
  }
}
