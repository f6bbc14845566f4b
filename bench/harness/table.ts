/** Prints one row of a Markdown table. */
export const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

export function header(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}
