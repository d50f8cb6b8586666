// Written by `python -m webui.schema`. Change the models, not this file.

declare namespace Api {
  interface OpenRequest {
    address?: string | null;
  }

  interface PairedDevice {
    id: string;
    kind: string;
    paired: string;
  }

  interface PhoneState {
    link: string | null;
    qr: string | null;
    address: string | null;
    addresses: string[];
    devices: PairedDevice[];
  }
}
