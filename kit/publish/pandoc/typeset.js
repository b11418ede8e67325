// Typesets equations with KaTeX as the site is built, so that a reader's browser has only to show them.
// Given the path of katex.min.js, it reads a JSON list of {tex, display}, and prints one of {html} or {problem}.
"use strict";

const katex = require(process.argv[1]);

function refuse(context) {
  throw new Error(`${context.command} cannot be used in an equation`);
}

function typeset({ tex, display }) {
  try {
    return { html: katex.renderToString(tex, { displayMode: display, strict: false, trust: refuse }) };
  } catch (error) {
    return { problem: error.rawMessage ?? error.message.replace(/^KaTeX parse error: | at (position|end of input)[^]*/g, "") };
  }
}

const equations = JSON.parse(require("fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(equations.map(typeset)));
