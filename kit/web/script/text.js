// A scene's text, in the place of Pango.

// Inter's, against the size of its type.
const LINE_HEIGHT = 1.21;
const ASCENT = 0.97;

const textRendering = "geometricPrecision"; // unhinted, so that text keeps its width at every size
let measuring = null;

function widthIn(font) {
  measuring ??= newCanvas(1, 1).getContext("2d");
  Object.assign(measuring, { font, textRendering });
  return (text) => measuring.measureText(text).width;
}

// Between words, or within one that is too long for a line.
function wrapped(paragraph, most, widthOf) {
  const lines = [""];
  for (const word of paragraph.match(/\S+\s*|\s+/g) ?? []) {
    for (const piece of widthOf(word.trimEnd()) > most ? [...word] : [word]) {
      const fits = widthOf((lines.at(-1) + piece).trimEnd()) <= most;
      if (fits || !lines.at(-1)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines.map((line) => line.trimEnd());
}

function shortened(line, most, widthOf) {
  if (widthOf(line) <= most) return line;

  const letters = [...line];
  while (letters.length && widthOf(`${letters.join("")}…`) > most) letters.pop();
  return `${letters.join("")}…`;
}

function textCalls({ memory, handles }) {
  return {
    script_typeset(text, size, bold, wrap, limit, widthAddress, heightAddress) {
      const font = `${bold ? 600 : 400} ${size}px Inter, system-ui, Helvetica, Arial, sans-serif`;
      const widthOf = widthIn(font);

      let lines = memory.text(text).split(/\r?\n/);
      if (limit > 0) lines = lines.map((line) => shortened(line, Math.max(wrap, limit), widthOf));
      else if (wrap > 0) lines = lines.flatMap((line) => wrapped(line, wrap, widthOf));

      memory.putWord(widthAddress, Math.ceil(Math.max(...lines.map(widthOf))));
      memory.putWord(heightAddress, Math.ceil(lines.length * LINE_HEIGHT * size));
      return handles.add({ font, size, lines });
    },

    script_show_text(handle, typeset, x, y) {
      const cr = handles.get(handle);
      const { font, size, lines } = handles.take(typeset);

      const shape = (context, fillStyle) => {
        Object.assign(context, { font, textRendering, fillStyle });
        lines.forEach((line, i) => context.fillText(line, x, y + (i * LINE_HEIGHT + ASCENT) * size));
      };
      cr.mark({ space: cr.state.toPixels, shape });
      cr.newPath();
    },
  };
}
