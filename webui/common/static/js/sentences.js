// Translates. The English sentence is the key, and must be a plain string literal so that the
// catalogue test finds it.

const catalogue = JSON.parse(document.getElementById("sentences").textContent);

export const language = document.documentElement.lang;

/** A day and a time, as the family's own country writes them if it speaks the page's language. */
export function dateText(date) {
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  return date.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** _("Set {number}", {number: 2}) */
export function _(english, values = {}) {
  const sentence = Object.hasOwn(catalogue, english) ? catalogue[english] : english;
  return sentence.replace(/\{(\w+)\}/g, (_whole, name) => values[name]);
}

/** ngettext("{n} tile", "{n} tiles", 3) */
export function ngettext(one, many, n, values = {}) {
  const english = n === 1 ? one : many;
  return _(english, { n, ...values });
}

export function switchLanguage(code) {
  const year = 365 * 24 * 60 * 60;
  document.cookie = `language=${code}; path=/; max-age=${year}; samesite=lax`;
  location.reload();
}
