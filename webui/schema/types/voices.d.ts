// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface VoiceCall {
    device: string;
    able: boolean;
    tapped?: boolean;
    text?: string;
  }

  interface VoiceAnswer {
    elsewhere: boolean;
    say: string[];
  }
}
