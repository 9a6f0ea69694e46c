import { formatCount } from '../model/phrases.js';
import { type Content, type Html, html } from './html.js';

const isFigure = (cell: Content): boolean =>
  typeof cell === 'number' || (typeof cell === 'string' && /^([<>]?[\d.]+%)?$/.test(cell));

/** A table whose columns of figures align right. `rowCount` says how many rows there are in all. */
export function table(
  columns: readonly Content[],
  rows: readonly (readonly Content[])[],
  rowCount = rows.length,
): Html {
  const classes = columns.map((_, i) => (rows.every((row) => isFigure(row[i])) ? 'figure' : 'text'));
  const shown = (cell: Content): Content =>
    typeof cell === 'number' && Number.isInteger(cell) ? formatCount(cell) : cell;
  return html`<div class="scroll"><table>
<thead><tr>${columns.map((name, i) => html`<th class="${classes[i]}">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell, i) => html`<td class="${classes[i]}">${shown(cell)}</td>`)}</tr>`)}</tbody>
</table></div>${rowCount > rows.length && html`<p class="aside">The first ${rows.length} of ${formatCount(rowCount)}.</p>`}`;
}
