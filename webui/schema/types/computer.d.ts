// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface ComputerState {
    data: string;
  }
}
