// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface NamedLesson {
    lesson: Lesson;
    title: string;
  }

  interface Recap {
    best_tiles: string[];
    best: string;
    mistakes: string[];
    lesson: NamedLesson | null;
  }

  interface Keepsake {
    name: string;
    picture: string;
    child: number | null;
    won: boolean;
    praise: string;
    sets: string[][];
    own: string[];
    stickers: NamedLesson[];
    games: number;
    wins: number;
    recap: Recap;
  }

  interface Keepsakes {
    players: Keepsake[];
  }
}
