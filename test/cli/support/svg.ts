const CELL = { width: 8.4, height: 18 };
const MARGIN = 16;
const TEXT = '#d8dee6';
const COLOURS = { 31: '#ff7b72', 32: '#56d364', 33: '#e3b341', 36: '#56c8d8', 39: TEXT };
const PLAIN = { fill: TEXT, bold: false, dim: false };
const STYLE = new RegExp(`${'\x1b'}\\[([\\d;]*)m`);

const xml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('  ', ' &#160;');

/** Lines from `tmux capture-pane -e` as a picture. It knows the styles that bridle uses, and one cell a character. */
export function screenToSvg(lines, columns, title) {
  let style = PLAIN;
  const texts = [];
  lines.forEach((line, row) => {
    let column = 0;
    line.split(STYLE).forEach((piece, index) => {
      if (index % 2 === 1) {
        for (const code of piece.split(';').map(Number)) {
          if (code === 0) style = PLAIN;
          else if (code === 1) style = { ...style, bold: true };
          else if (code === 2) style = { ...style, dim: true };
          else if (COLOURS[code]) style = { ...style, fill: COLOURS[code] };
        }
        return;
      }
      const text = piece.trim();
      const x = MARGIN + (column + piece.indexOf(text)) * CELL.width;
      column += piece.length;
      if (!text) return;
      const place = `x="${x.toFixed(1)}" y="${MARGIN + (row + 3) * CELL.height}" textLength="${(text.length * CELL.width).toFixed(1)}"`;
      const look = `fill="${style.fill}"${style.bold ? ' font-weight="bold"' : ''}${style.dim ? ' opacity=".65"' : ''}`;
      texts.push(`<text ${place} ${look}>${xml(text)}</text>`);
    });
  });
  const [width, height] = [Math.ceil(columns * CELL.width) + MARGIN * 2, (lines.length + 2) * CELL.height + MARGIN * 2];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">
<title>${xml(title)}</title>
<rect width="100%" height="100%" rx="8" fill="#12161c"/>
<text x="50%" y="26" text-anchor="middle" fill="${TEXT}" opacity=".65">${xml(title)}</text>
${texts.join('\n')}
</svg>
`;
}
