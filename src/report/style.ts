/** The report's whole style sheet: light, dark and print, with the system's own fonts. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f5f6f8; --line: #dcdfe4; --ink: #1b1f27; --soft: #5b6370; --bar: #7c97b8;
  --leak: #c0272d; --unresolved: #a35a00; --warning: #7d6400; --info: #35618f; --clean: #1c7443;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #14171c; --panel: #1e222a; --line: #363c48; --ink: #e6e8ec; --soft: #9ea6b3; --bar: #56739a;
    --leak: #ff7b7b; --unresolved: #ffab4d; --warning: #e0c25a; --info: #8db8e8; --clean: #5fcf8d;
  }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0 auto; padding: 40px 24px; max-width: 1080px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 4px 0 16px; font-size: 26px; line-height: 1.25; }
h2 { margin: 44px 0 12px; font-size: 19px; }
h3 { margin: 0 0 4px; font-size: 15px; }
p { margin: 6px 0; }
code, .id { font: 12.5px/1.4 ui-monospace, monospace; }
.aside { color: var(--soft); font-size: 13px; }
.alarm { color: var(--leak); font-size: 13px; font-weight: 600; }
.leak, .leaking { --tone: var(--leak); }
.unresolved { --tone: var(--unresolved); }
.warning { --tone: var(--warning); }
.info, .limitation { --tone: var(--info); }
.clean { --tone: var(--clean); }
header { padding: 20px 24px; border-left: 6px solid var(--tone); border-radius: 6px;
  background: color-mix(in srgb, var(--tone) 8%, var(--page)); }
header h1 b { color: var(--tone); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 16px; margin: 0; font-size: 14px; }
dt { color: var(--soft); }
dd { margin: 0; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 12px; margin-top: 20px; }
.tile { padding: 14px 16px; border-radius: 6px; background: var(--panel); }
.tile p b { font-size: 22px; }
.track { display: block; height: 10px; border-radius: 2px; overflow: hidden;
  background: color-mix(in srgb, var(--line) 60%, transparent); }
.bar { display: block; height: 100%; background: var(--bar); }
.bar.leaked { min-width: 2px; background: var(--leak); }
.cell { display: grid; grid-template-columns: minmax(60px, 1fr) 9.5em; gap: 8px; align-items: center; }
.coverage { columns: 280px; column-gap: 36px; }
.coverage div { display: grid; grid-template-columns: 7em 1fr 4em; gap: 8px; align-items: center; padding: 2px 0; font-size: 14px; }
.scroll { overflow-x: auto; margin: 12px 0 4px; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 5px 16px 5px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; overflow-wrap: break-word; }
th { color: var(--soft); font-size: 13px; font-weight: 500; }
td code { white-space: nowrap; }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
article { margin: 12px 0; padding: 14px 18px; border: 1px solid var(--line); border-radius: 6px; }
.badge { margin-right: 4px; padding: 2px 8px; border-radius: 10px; background: var(--tone); color: var(--page);
  font-size: 11px; letter-spacing: .04em; text-transform: uppercase; vertical-align: 1px; }
summary { color: var(--info); font-size: 14px; cursor: pointer; }
.pairs { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)); gap: 12px; margin-top: 10px; }
.pair { margin: 0; padding: 10px; border-radius: 6px; background: var(--panel); font-size: 14px; break-inside: avoid; }
.sides { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 8px; }
.sides > div > svg { display: block; width: 100%; max-height: 190px; }
.sides p { text-align: center; font-size: 12px; font-weight: 600; }
figcaption .id { margin: 4px 0 0; font-size: 11px; color: var(--soft); }
.outline { fill: none; stroke: #ffd21f; stroke-width: 2px; vector-effect: non-scaling-stroke; }
figcaption { padding-top: 6px; border-top: 1px solid var(--line); }
figcaption::first-letter, .steps p::first-letter { text-transform: uppercase; }
.steps p { margin-top: 12px; }
.steps code { display: block; padding: 8px 12px; border-radius: 6px; background: var(--panel); user-select: all; }
li { margin: 6px 0; }
footer { margin-top: 44px; padding-top: 12px; border-top: 1px solid var(--line); }
`;
