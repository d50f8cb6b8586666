// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  type Activity = "moving" | "covered" | "steady";

  type Advice = "closer" | "higher" | "more_light" | "no_colour" | "glare" | "new_box";

  type Change = "split" | "add" | "remove" | "swap";

  type Claim = "done" | "drew" | "mine" | "out" | "allow_turn" | "allow_table" | "allow_draw";

  type Cue = "your_turn" | "under_way" | "may_end" | "refused" | "over" | "look_again" | "not_yours" | "deal" | "unsure" | "count" | "move" | "wrong_move" | "draw";

  type DealStep = "mix" | "take" | "turn_up" | "start" | "play";

  type Doubt = "gap" | "edge" | "hidden";

  type HouseRule = "wrap" | "open-first" | "one-joker";

  type Kind = "group" | "run";

  type Lesson = "groups" | "runs" | "joker" | "opening" | "add" | "recombine" | "split" | "free_joker";

  type Miss = "breaks_a_rule" | "wrong_guess" | "nothing_laid" | "other_kind" | "other_tiles" | "tiles_left";

  type Reason = "too_short" | "too_long" | "repeated_colour" | "repeated_number" | "mixed_colours" | "gap" | "wraps_around" | "no_pattern" | "too_many_jokers" | "too_many_copies" | "not_in_box" | "not_opened" | "tile_taken" | "joker_taken" | "nothing_played" | "more_than_rack" | "table_changed";

  type Ruling = "no_wrap" | "wrap" | "table_in_opening" | "open_first" | "two_jokers" | "one_joker" | "freed_joker_added" | "any_order" | "passing";

  type Status = "valid" | "invalid" | "unsure" | "empty";

  type Tactic = "add" | "recombine" | "split" | "free_joker";
}
