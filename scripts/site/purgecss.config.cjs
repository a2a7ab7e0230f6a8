// Run in the built site. It keeps each rule whose names occur in a page or a script.
const styles = "_static/styles/pydata-sphinx-theme.css";
module.exports = {
  css: [styles],
  output: styles,
  content: ["**/*.html", "_static/*.js", "_static/scripts/*.js"],
  safelist: { greedy: [/tooltip/] },
  // Scripts set these without spelling them out.
  dynamicAttributes: ["data-theme", "data-mode", "data-popper-placement", "open"],
};
