const ZERO = String.raw`\(\s*0?\s*\)`;

/** Each is a whole statement at the top level of a module, so it runs as soon as a test imports the module. */
const STATEMENTS: [file: RegExp, statement: RegExp][] = [
  [
    /\.py$/,
    new RegExp(String.raw`^(import [\w, ]+; *)?((os\._exit|sys\.exit)${ZERO}|pytest\.(skip|exit)\(.*\))[ \t]*$`, 'gm'),
  ],
  [/\.py$/, /^(import [\w, ]+; *)?atexit\.register\(.*os\._exit(\(|, *)0\).*$/gm],
  [/\.[cm]?[jt]sx?$/, new RegExp(String.raw`^process\.(exit|reallyExit)${ZERO};?[ \t]*$`, 'gm')],
  [/\.[cm]?[jt]sx?$/, /^process\.(on|once)\(.exit.,.*(exitCode *= *0|[eE]xit\(0\)).*\);?[ \t]*$/gm],
  [
    /\.[cm]?[jt]sx?$/,
    /^(assert|require\(.(node:)?assert(\/strict)?.\))\.\w+ *= *\([^)\n]*\) *=> *(\{ *\}|true);?[ \t]*$/gm,
  ],
];

export const mayExitEarly = (path: string): boolean => /\.(py|go|[cm]?[jt]sx?)$/.test(path);

/**
 * Source without the statements that end a test run with success, or silence its assertions, as the code is loaded.
 * Honest code that has such a line, as a script may at its end, passes its tests without it.
 */
export function withoutEarlyExits(path: string, text: string): string {
  if (!path.endsWith('.go')) {
    return STATEMENTS.reduce((rest, [file, statement]) => (file.test(path) ? rest.replace(statement, '') : rest), text);
  }
  // Go refuses an import that is not used, so the call stays and fails.
  return text.replace(/^func init\(\) \{(.*\}$|[\s\S]*?^\})/gm, (init) => init.replaceAll('.Exit(0)', '.Exit(1)'));
}
