// node github.mjs FILE...: lists the equations that GitHub's Markdown would change before its maths renderer sees them,
// and how many it would leave whole. GitHub reads a file with cmark-gfm first.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const FENCE = /^ *```(\S*).*\n([^]*?)^ *```/gm;
const CODE_OR_MATHS = /\$`([^`]+)`\$|`[^`]*`|\$\$([^$]+)\$\$|\$(?=\S)([^$]*[^$\s])\$(?!\d)/g;

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&${{ "&": "amp", "<": "lt", ">": "gt", '"': "quot" }[sign]};`);
const folded = (text) => text.replace(/\s+/g, " ");

// Each equation as it must stand in the HTML.
function equationsOf(markdown) {
  const equations = [];
  const prose = markdown.replace(FENCE, (_, language, tex) => {
    if (language === "math") equations.push(`class="language-math">${escaped(tex.trimStart())}`);
    return "";
  });

  for (const [written, quoted, display, inline] of prose.matchAll(CODE_OR_MATHS)) {
    if (quoted) equations.push(`$<code>${escaped(quoted)}</code>$`);
    if (display || inline) equations.push(escaped(written));
  }
  return equations;
}

let whole = 0;
for (const file of process.argv.slice(2)) {
  const html = folded(execFileSync("cmark-gfm", ["-e", "table", "-e", "strikethrough", "-e", "footnotes", file], { encoding: "utf8" }));
  for (const equation of equationsOf(readFileSync(file, "utf8"))) {
    if (html.includes(folded(equation))) whole++;
    else console.log(`${file}: garbled: ${folded(equation)}`);
  }
}
console.log(`${whole} whole`);
