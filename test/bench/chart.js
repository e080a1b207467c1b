import { duration } from './format.js';
import { LIBRARIES, WORKLOADS } from './workloads.js';

const SHOWN = ['steps-100', 'steps-1k', 'deltas', 'threads', 'anthropic', 'import'];
const PANEL = { width: 420, height: 217, label: 104, bar: 230, row: 21 };
const COLOURS = { bridle: '#0b6bcb', floor: '#d0d7de', 'floor-logged': '#d0d7de' };

/** Bars start at zero on a linear scale. One that was stopped at the limit fills the panel, in outline. */
function panel(name, cells, index) {
  const { label, libraries } = WORKLOADS[name];
  const longest = Math.max(...Object.values(cells).map(({ ms, overMs }) => ms ?? overMs ?? 0));
  const rows = libraries.map((library, row) => {
    const cell = cells[library];
    const y = 30 + row * PANEL.row;
    const width = cell.skipped ? 0 : Math.max(1.5, ((cell.ms ?? cell.overMs) / longest) * PANEL.bar);
    const paint = cell.ms
      ? `fill="${COLOURS[library] ?? '#8c959f'}"`
      : 'fill="none" stroke="#8c959f" stroke-dasharray="3"';
    return `    <g${library === 'bridle' ? ` font-weight="bold" fill="${COLOURS.bridle}"` : ''}>
      <text x="${PANEL.label - 8}" y="${y + 11}" text-anchor="end">${LIBRARIES[library].label}</text>
      <rect x="${PANEL.label}" y="${y}" width="${width.toFixed(1)}" height="14" ${paint}/>
      <text x="${(PANEL.label + width + 6).toFixed(1)}" y="${y + 11}">${duration(cell)}</text>
    </g>`;
  });
  return `  <g transform="translate(${16 + (index % 2) * PANEL.width} ${12 + (index >> 1) * PANEL.height})">
    <text y="16" font-size="14" font-weight="bold">${label}</text>
${rows.join('\n')}
  </g>`;
}

export function chart(results) {
  const [width, height] = [2 * PANEL.width + 16, Math.ceil(SHOWN.length / 2) * PANEL.height];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">
  <title>Time taken by each library. Shorter is better.</title>
  <rect width="100%" height="100%" fill="#fff"/>
${SHOWN.map((name, index) => panel(name, results[name], index)).join('\n')}
</svg>
`;
}
