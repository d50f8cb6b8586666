// @ts-check
// The referee: a puppy in a striped shirt. Its face, ears and paws say what its words say, so a
// mood still shows when nothing may move. How it moves is in character.css.

import { svg } from "./dom.js";

/** @typedef {"watching" | "thinking" | "puzzled" | "cheering" | "consoling" | "pointing"} Mood */
/** @typedef {[x: number, y: number]} Point */

const FUR = "#f2b866";
const EAR = "#a8642a";
const LIGHT = "#fff7e6";
const DARK = "#2b1a08";
const PINK = "#f78aa3";

/** @type {(d: string, fill?: string, more?: Record<string, string | number>) => SVGElement} */
const path = (d, fill = "none", more = {}) => svg("path", { d, fill, ...more });

/** @type {(at: Point, r: number, fill: string, more?: Record<string, string>) => SVGElement} */
const disc = ([cx, cy], r, fill, more = {}) => svg("circle", { cx, cy, r, fill, ...more });

/** @type {(part: string, ...children: (SVGElement | SVGElement[])[]) => SVGElement} */
const group = (part, ...children) => svg("g", { "data-part": part }, children);

/** @param {Point} gaze How far the pupils are from the middle. */
function openEyes([dx, dy]) {
  const eyes = [25, 39];
  const pupils = eyes.map((x) => disc([x + dx, 26 + dy], 3, DARK, { stroke: "none" }));
  const whites = eyes.map((x) => disc([x, 26], 4.6, "#fff", { "stroke-width": "1" }));
  return group("eyes", whites, group("pupils", pupils));
}

/** @param {string} d */
const shutEyes = (d) => path(d, "none", { stroke: DARK, "stroke-width": 2.2 });

const smile = () => path("M32 36v2M26.5 38q2.8 3.4 5.5 0 2.7 3.4 5.5 0");

const laugh = () => [
  path("M25.5 37.5q6.5 2 13 0c0 10-13 10-13 0Z", "#8a2b2b"),
  path("M28.5 43.6q3.5-4 7 0-3.5 2.6-7 0Z", PINK, { stroke: "none" }),
];

/** @type {(shoulder: Point, paw: Point) => SVGElement} */
function arm(shoulder, paw) {
  const line = `M${shoulder}L${paw}`;
  return group(
    "arm",
    path(line, "none", { "stroke-width": 7.5 }),
    path(line, "none", { stroke: FUR, "stroke-width": 4.7 }),
    disc(paw, 4.2, LIGHT),
  );
}

/** @type {(at: Point) => SVGElement} */
const star = ([x, y]) =>
  path(`M${x} ${y}l1.7 3.6 3.9.5-2.9 2.7.8 3.9-3.5-2-3.5 2 .8-3.9-2.9-2.7 3.9-.5Z`, "#ffc53d", {
    "stroke-width": 1,
  });

/**
 * `ears` are how far each is lifted and `tilt` how far the head leans, in degrees.
 * @type {Record<Mood, () => {ears: Point, tilt: number, face: SVGElement[], arms?: SVGElement[], sign?: SVGElement[]}>}
 */
const LOOKS = {
  watching: () => ({ ears: [10, 10], tilt: 0, face: [openEyes([0, 1.3]), smile()] }),
  thinking: () => ({
    ears: [0, 0],
    tilt: -5,
    face: [openEyes([1.5, -1.6]), path("M32 36v2M29 40.5l6-1")],
    arms: [arm([19, 59], [25, 47])],
    sign: [disc([49, 11], 1.4, "#fff"), disc([53, 7.5], 2.1, "#fff"), disc([59, 5], 3.6, "#fff")],
  }),
  puzzled: () => ({
    ears: [60, 0],
    tilt: -13,
    face: [
      openEyes([0, 0]),
      path("M20 18.5q4-4 8-1.5M36 19.5l7 .8"),
      disc([32, 40.5], 2, "#8a2b2b"),
    ],
    sign: ["#fff", "#6b46c1"].map((stroke, inner) =>
      path("M51.5 7a4.3 4.3 0 1 1 6.6 3.6c-1.4.9-2.3 1.6-2.3 3M55.8 19v.1", "none", {
        stroke,
        "stroke-width": inner ? 3.2 : 5.4,
      }),
    ),
  }),
  cheering: () => ({
    ears: [70, 70],
    tilt: 0,
    face: [shutEyes("M21 27.5q4-6 8 0M35 27.5q4-6 8 0"), ...laugh()],
    arms: [arm([19, 55], [7, 39]), arm([45, 55], [57, 39])],
    sign: [star([11, 1]), star([53, 1])],
  }),
  consoling: () => ({
    ears: [-8, -8],
    tilt: 9,
    face: [
      openEyes([0, 0.3]),
      path("M20 20q4.5 0 7.5-3M44 20q-4.5 0-7.5-3"),
      path("M32 36v2M28.5 39.5q3.5 2.4 7 0"),
    ],
    arms: [arm([44, 58], [53, 57])],
    sign: [
      path("M54 53c-5.5-4-8-7-8-10a4.2 4.2 0 0 1 8-1.8 4.2 4.2 0 0 1 8 1.8c0 3-2.5 6-8 10Z", PINK),
    ],
  }),
  pointing: () => ({
    ears: [30, 30],
    tilt: 4,
    face: [openEyes([1.6, 0.6]), path("M21 18.5q3.5-2.5 7 0M36 18.5q3.5-2.5 7 0"), ...laugh()],
    arms: [
      group(
        "arm",
        path("M56 50h6", "none", { "stroke-width": 5 }),
        arm([44, 56], [54, 51.5]),
        path("M56 50h6", "none", { stroke: LIGHT, "stroke-width": 2.2 }),
      ),
    ],
  }),
};

/** @param {Mood} mood */
function drawing(mood) {
  const { ears, tilt, face, arms = [], sign = [] } = LOOKS[mood]();
  const ear = "M20 14c-8-1-12 9-11.5 18 .5 5 7 5.5 8.5 0 1.5-6 6-13 3-18Z";
  const shirt = [
    path("M15 63.2c0-23 34-23 34 0Z", "#fff"),
    path("M22 50.5v12.2M42 50.5v12.2M28.5 47v15.7M35.5 47v15.7", "none", {
      stroke: "#3a3532",
      "stroke-width": 3.2,
      "stroke-linecap": "butt",
    }),
    path("M29 53.5h9v3h-3.2a3.5 3.5 0 1 1-5.8-3Z", "#ffc53d", { "stroke-width": 1.1 }),
  ];
  const head = svg(
    "g",
    { transform: `rotate(${tilt} 32 42)` },
    svg("ellipse", { cx: 32, cy: 29, rx: 18, ry: 17.5, fill: FUR }),
    path(ear, EAR, { transform: `rotate(${ears[0]} 18 17)` }),
    path(ear, EAR, { transform: `matrix(-1 0 0 1 64 0) rotate(${ears[1]} 18 17)` }),
    svg("ellipse", { cx: 32, cy: 38, rx: 10, ry: 7.5, fill: LIGHT, stroke: "none" }),
    face,
    path("M29 32.5q3-1.5 6 0 0 3-3 3.5-3-.5-3-3.5Z", DARK, { stroke: DARK }),
  );
  return [group("body", shirt, group("head", head), arms), group("sign", sign)];
}

/**
 * Changes the mood of an element that `character` made.
 * @param {SVGElement} element
 * @param {Mood} mood
 */
export function setMood(element, mood) {
  if (element.dataset.mood === mood) return;
  element.dataset.mood = mood;
  element.replaceChildren(...drawing(mood));
}

/**
 * The referee, as wide as `--character`. It is hidden from screen readers: put a sentence beside it.
 * @param {Mood} mood
 * @returns {SVGElement}
 */
export function character(mood = "watching") {
  const element = svg("svg", { class: "character", viewBox: "-1 0 66 64", "aria-hidden": "true" });
  setMood(element, mood);
  return element;
}

/**
 * How the referee takes a verdict. It is never cross.
 * @param {string | null | undefined} status
 * @returns {Mood}
 */
export function moodOf(status) {
  if (status === "valid") return "cheering";
  if (status === "invalid") return "consoling";
  return status === "unsure" ? "puzzled" : "watching";
}
