// Tables with `|` between their cells, as the form reads and writes them.

export function isRow(line: string | undefined): boolean {
  return /^\s*\|/.test(line ?? "");
}

export function isRule(line: string): boolean {
  return /^[\s|:]*--[\s|:+-]*$/.test(line);
}

export function cellsOf(line: string): string[] {
  const cells = line
    .trim()
    .slice(1)
    .split(/(?<!\\)\|/);
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim());
}

/** A cell as it is typed, and as it stands in the text, where a bare `|` would end it. */
export function unescaped(cell: string): string {
  return cell.replaceAll("\\|", "|");
}

export function escaped(typed: string): string {
  return unescaped(typed).replaceAll("|", "\\|");
}

export function rowOf(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

/** The same lines, with their columns lined up. */
export function aligned(lines: string[]): string[] {
  const widths: number[] = [];
  for (const line of lines.filter((line) => !isRule(line))) {
    cellsOf(line).forEach((cell, at) => {
      widths[at] = Math.max(widths[at] ?? 0, Math.min(cell.length, 60));
    });
  }
  const rule = `|${widths.map((width) => "-".repeat(width + 2)).join("|")}|`;
  return lines.map((line) =>
    isRule(line) ? rule : rowOf(cellsOf(line).map((cell, at) => cell.padEnd(widths[at] ?? 0))),
  );
}
