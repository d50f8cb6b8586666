// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface Settings {
    rules: string;
    tiles: string;
    inks: string;
    house: HouseRule[];
  }

  interface Household {
    settings: Settings;
    chosen: boolean;
    boxes: NamedBox[];
  }

  interface PresetChoice {
    name: string;
    label: string;
    about: string;
    inks: string;
    highest: number;
  }

  interface HouseChoice {
    name: HouseRule;
    label: string;
  }

  interface Choices {
    languages: Partial<Record<string, string>>;
    presets: PresetChoice[];
    ink_sets: string[];
    house: HouseChoice[];
  }
}
