// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface LessonRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    lesson: Lesson;
    child?: number | null;
    seed?: number | null;
  }

  interface TaskName {
    lesson: Lesson;
    kind: string;
    seed: number;
    mistake: Reason | null;
  }

  interface AnswerRequest {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    child?: number | null;
    first_try?: boolean;
    yes?: boolean | null;
    tile?: string | null;
    table?: string | null;
  }

  interface RestingTiles {
    rules?: string;
    house?: string[];
    inks?: string;
    tiles?: string;
    child?: number | null;
    first_try?: boolean;
    sets: GivenSet[];
  }

  interface StarsRequest {
    lesson: Lesson;
    child?: number | null;
    slips: number;
  }

  interface MoveStep {
    tile: string;
    from: [number, number] | null;
    to: [number, number] | null;
  }

  interface WorkedExample {
    message: string;
    table: string;
    rack: string;
    steps: MoveStep[];
  }

  interface AskedTask {
    key: TaskName;
    message: string;
    table: string;
    rack: string;
    hole?: number | null;
    change?: Change | null;
    steps?: MoveStep[] | null;
  }

  interface LessonPlan {
    title: string;
    example: WorkedExample;
    tasks: AskedTask[];
  }

  interface Marked {
    right: boolean;
    miss: Miss | null;
    message: string;
    verdict: Judgement;
    not_stored?: string | null;
  }

  interface Glance {
    mark: Marked | null;
    unclear: number[];
  }

  interface StarsEarned {
    stars: number;
  }

  interface ExampleTurn {
    seat: number;
    message: string;
    table: string;
    racks: number[];
    steps: MoveStep[];
  }

  interface ExampleGame {
    pictures: string[];
    beginning: string;
    turns: ExampleTurn[];
    ending: string;
  }
}
