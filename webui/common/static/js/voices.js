// @ts-check
// Chooses a voice. Only one on this device will do: any other would send the words to a server.

/** Android's three-letter codes. For the other regions, the first two letters do. */
const SHORTER = new Map([
  ["eng", "en"],
  ["spa", "es"],
  ["nld", "nl"],
  ["mex", "mx"],
  ["irl", "ie"],
]);
/** Apple's voices that sing, bleat or whisper. Their names are translated, their URIs are not. */
const JOKES =
  /voice\.(albert|bad ?news|bahh|bells|boing|bubbles|cellos|deranged|good ?news|hysterical|organ|princess|trinoids|whisper|zarvox)$/i;
const ROBOTS = /eloquence|espeak|speechd:.*\+|voice\.(fred|junior|kathy|ralph)$/i;
const FINE = /premium|enhanced|natural/i;

/**
 * `en-GB` for `en_GB`, `eng-GBR` and `eng-GB-f000` alike.
 * @param {string} written
 */
export function plainTag(written) {
  const [tongue, region] = written.toLowerCase().split(/[-_]/);
  const short = (/** @type {string} */ code) => SHORTER.get(code) ?? code;
  return region ? `${short(tongue)}-${short(region).slice(0, 2).toUpperCase()}` : short(tongue);
}

/**
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language
 * @param {readonly string[]} wanted the browser's languages, whose regions give the accent
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function bestVoice(voices, language, wanted) {
  const accents = [...wanted.map(plainTag), `${language}-${language.toUpperCase()}`].reverse();
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) => [
    Number(!ROBOTS.test(voice.voiceURI)),
    accents.lastIndexOf(plainTag(voice.lang)),
    Number(FINE.test(voice.voiceURI + voice.name)),
    Number(voice.default), // last, because Safari says so of every voice
  ];
  return voices
    .filter(({ localService, voiceURI }) => localService && !JOKES.test(voiceURI))
    .filter(({ lang }) => plainTag(lang).split("-")[0] === language)
    .map((voice) => ({ voice, merits: merit(voice) }))
    .sort((a, b) => b.merits.map((one, at) => one - a.merits[at]).find(Boolean) ?? 0)[0]?.voice;
}
