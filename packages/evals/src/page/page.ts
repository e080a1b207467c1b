import { type Content, html, Markup } from './html.ts';

const STYLE = new Markup(`
:root { color-scheme: light dark; --line: light-dark(#d9dde3, #363c46); --soft: light-dark(#f4f6f8, #1d2128);
  --dim: light-dark(#59626e, #9ba5b2); --good: light-dark(#17753a, #56c57d); --bad: light-dark(#bd2530, #ff8087);
  --warn: light-dark(#8a5c00, #e3b341); --accent: light-dark(#2360c4, #74a9ff); }
* { box-sizing: border-box; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; overflow-wrap: break-word; }
h1 { font-size: 1.6rem; margin: 0; } h2 { font-size: 1.15rem; margin: 2rem 0 .6rem; } p { margin: .3rem 0; }
pre { font: 13px/1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; margin: .3rem 0;
  padding: .5rem .7rem; background: var(--soft); border-radius: 6px; max-height: 28rem; overflow: auto; }
img { max-width: min(100%, 32rem); display: block; margin: .3rem 0; }
summary { cursor: pointer; } small, .dim { color: var(--dim); } small { font-size: 13px; font-weight: 400; }
.text { white-space: pre-wrap; } .good { color: var(--good); } .bad { color: var(--bad); } .warn { color: var(--warn); }
.wide { overflow-x: auto; } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .7rem; border-bottom: 1px solid var(--line); text-align: left; }
tbody th { font-weight: 400; } .figures td { white-space: nowrap; }
.figures th small, figure > small { display: block; min-width: 14rem; max-width: 30rem; } figure > small { margin-top: .6rem; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 18rem), 1fr)); gap: 1rem; margin-top: 1.5rem; }
figure { margin: 0; padding: .8rem 1rem; border: 1px solid var(--line); border-radius: 8px; } figcaption { font-weight: 600; }
figure p { display: flex; justify-content: space-between; gap: 1rem; font-size: 13px; margin: .6rem 0 .1rem; }
svg { display: block; width: 100%; height: 16px; background: var(--soft); overflow: visible; color: var(--accent); }
svg rect { fill: currentColor; opacity: .65; } svg line { stroke: CanvasText; stroke-width: 1.5; }
.mark { display: inline-block; width: 1.6rem; margin: 1px; text-align: center; text-decoration: none; font-weight: 700;
  border: 1px solid; border-radius: 4px; }
.trial { border-bottom: 1px solid var(--line); padding: .4rem 0; } .trial > div { scroll-margin-top: 3rem; padding: .5rem 0 .5rem 1rem; }
.timeline { list-style: none; margin: .8rem 0; padding: 0; }
.timeline > li { display: grid; grid-template-columns: 4.2rem minmax(0, 1fr); }
.timeline time { color: var(--dim); font-size: 12px; text-align: right; padding: .45rem .6rem 0 0; }
.timeline > li > div { border-left: 3px solid var(--line); padding: .3rem 0 .4rem .8rem; margin-bottom: 3px; }
.timeline > .input > div { border-color: var(--accent); } .timeline > .note > div { border-color: var(--warn); }
.call, .request { border: 1px solid var(--line); border-radius: 6px; padding: .25rem .6rem; margin: .3rem 0; }
.call > summary, .request > summary { white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
`);

/** A whole document. It has no script and, by its policy, could neither run one nor fetch anything. */
export function page(title: string, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body><h1>${title}</h1>${body}</body>
</html>
`.source;
}

const TONES: Record<string, string> = {
  ok: 'good',
  pass: 'good',
  completed: 'good',
  error: 'bad',
  fail: 'bad',
  failed: 'bad',
};

export function badge(status: string): Markup {
  return html`<b class="${TONES[status] ?? 'warn'}">${status}</b>`;
}

/** A parser drops a newline straight after the tag, so one is given for it to drop. */
export function block(text: string | undefined): Content {
  return text ? html`<pre>\n${text}</pre>` : undefined;
}

export function folded(summary: Content, body: Content): Markup {
  return html`<details><summary>${summary}</summary>${body}</details>`;
}
