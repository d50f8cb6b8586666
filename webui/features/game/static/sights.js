// A sight is the table as someone saw it: `{sets, preview?, ignore?}`. `sets` are a reading's, and
// `preview` is `{url, width, height}`, the picture that their outlines are measured in.

import { form, post } from "/static/common/js/api.js";

/** Resolves to the sight in a photo, read by the route at `path`. */
export async function readSight(path, photo, fields = {}) {
  const { sets, preview, advice_messages: advice } = await post(path, form({ ...fields, photo }));
  return { sets, preview, advice };
}

/** The page's Content-Security-Policy lets no data URL be fetched. */
function fileOf({ url }) {
  const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (letter) => letter.charCodeAt(0));
  return new File([bytes], "table.jpg");
}

/** What a route that judges needs of a sight. */
export const sightFields = ({ sets, ignore }) => ({
  sets: sets.map(({ tiles, doubt }) => ({ tiles, doubt })),
  ignore,
});

/** Posts a change, together with the sight that it rests on and that sight's picture. */
export function postSight(path, fields, sight) {
  const json = { ...fields, ...(sight && sightFields(sight)) };
  if (!sight?.preview || fields.dry_run) return post(path, json);
  const { width, height } = sight.preview;
  return post(path, form({ json: JSON.stringify({ ...json, width, height }), photo: fileOf(sight.preview) }));
}
