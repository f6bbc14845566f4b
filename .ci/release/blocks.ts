// Finds the code blocks of a Markdown page. CONTRIBUTING.md says what may follow the language on a fence.
const RUNNABLE = ["sh", "ts", "js", "python", "html"];
const SHOWN_ONLY = ["text", "json", "jsonl", "csv", "xml", "mermaid"];
const FENCED = /^( *)```(.*)\n([\s\S]*?)^ *```$/gm;
const FENCE = /^(\w+)(?: (browser)| (not-run)="[^"]+")?$/;

export function blocksOf(markdown) {
  return [...markdown.matchAll(FENCED)].flatMap(({ 1: indent, 2: fence, 3: code, index }) => {
    const line = markdown.slice(0, index).split("\n").length;
    const [, language, browser, notRun] = FENCE.exec(fence) ?? [];
    if (SHOWN_ONLY.includes(language)) return [];
    if (!RUNNABLE.includes(language)) throw new Error(`Line ${line}: CI does not know how to run \`\`\`${fence}.`);
    return { line, language, mode: browser ?? notRun, code: code.replace(new RegExp(`^${indent}`, "gm"), "") };
  });
}
