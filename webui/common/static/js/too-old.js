// @ts-check
// Shows a browser that cannot run the pages one sentence in their place. Every browser must be able
// to read this file, so it is no module. The two features are the last to have come, in Safari
// 15.4, Chrome 108 and Firefox 121.

if (!(window.CSS && CSS.supports("height", "1dvh") && CSS.supports("selector(:has(a))"))) {
  document.documentElement.className += " too-old";
}
