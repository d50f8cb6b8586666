// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface NewChild {
    name: string;
    picture?: string;
  }

  interface ChildChange {
    hint_limit?: number | null;
    name?: string | null;
    little?: boolean | null;
    small_hand?: boolean | null;
  }

  interface MistakeMade {
    reason: Reason;
    made: number;
    due: number;
    message: string;
  }

  interface Profile {
    id: number;
    name: string;
    picture: string;
    stars: Partial<Record<Lesson, number>>;
    mastered: Lesson[];
    stickers: Lesson[];
    puzzle_level: number;
    mistakes: MistakeMade[];
    hint_limit: number | null;
    hints_today: number;
    hints_left: number | null;
    little?: boolean;
    small_hand?: boolean;
    next: Lesson | null;
    outlook: string;
  }

  interface Profiles {
    children: Profile[];
  }
}
