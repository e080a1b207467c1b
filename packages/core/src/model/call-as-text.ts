import { isRecord } from '../base/json.ts';

/** The markup in which each family of open models writes a call. */
const CALL_MARKUP =
  /<\|?(\w+:)?(tool_?calls?|tool_use|function_?calls?|start_function_call|python_tag|tool_calls?_(section_)?begin|tool_call_start|START_ACTION|action_start|TOOLCALL)\b[^>]{0,40}>|<tools>|<\/tool_call>|<\|eom_id\|>|<function[= ]|<invoke name=|<｜(tool▁calls?▁begin|DSML)｜|\[TOOL_(CALLS|REQUEST)\]|\bfunctools\[|\bto=functions\.|^Action: *\S+\s{1,9}Action Input:|^```tool_(code|call)/im;

/** A call is at the end of its reply, so only this much is looked at. */
const TAIL = 20_000;
const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'action'];
const OTHER_KEYS = /^(arguments|parameters|args|input|action_input|type|id)$/;

/** Whether a reply is a call that the server did not parse. One that only talks about a call, or quotes it, is not. */
export function isCallAsText(text: string, toolNames: readonly string[], structured: boolean): boolean {
  const isTool = (name: unknown): boolean => {
    const wanted = String(name)
      .toLowerCase()
      .replace(/^(functions|default_api|tools?)\./, '');
    return toolNames.some((each) => each.toLowerCase() === wanted);
  };
  const [, language, fenced] = /^```(\w*)\s([^`]*)```$/.exec(text) ?? [];
  // Fences, backticks and indentation inside prose quote a call. A fence that is the whole reply does not.
  const bare = /^(|json|xml)$/.test(language ?? '-')
    ? (fenced as string).trim()
    : text.replace(/^(```|~~~)(?!tool_)[^\n]*\n[\s\S]*?^\1|(?<!`)`[^`\n]+`|(?<=\n\n) {4}.*/gm, '').trim();
  const markup = CALL_MARKUP.exec(bare);
  if (markup) {
    const startsLine = !bare.slice(bare.lastIndexOf('\n', markup.index) + 1, markup.index).trim();
    const rest = bare.slice(markup.index + markup[0].length);
    const opensCall =
      /^\s*([[{<"]|[\w.:-]+\s*[[{(<>"])/.test(rest) || (!rest && bare.slice(0, markup.index).trimEnd().endsWith('}'));
    const named = bare
      .slice(Math.max(0, markup.index - 400), markup.index + 400)
      .split(/[^\w.-]+/)
      .some(isTool);
    if ((opensCall && (named || markup.index === 0)) || (startsLine && named)) return true;
  }
  // With no markup: a tool's name and its arguments as the whole reply.
  const plain = /^\[?(?:print\()?([\w.-]+)(?:\((?:\w+ ?=.*|["{].*|)\)\]?|\{".*\})$|^<([\w-]+)>\s*<\w+>.*<\/\2>$/s.exec(
    bare,
  );
  if (plain && isTool(plain[1] ?? plain[2])) return true;
  const call = structured ? undefined : [closingJson(text)].flat()[0];
  if (!isRecord(call)) return false;
  const nameKey = NAME_KEYS.find((key) => isTool(call[key]));
  const others = Object.keys(call).filter((key) => key !== nameKey);
  return nameKey !== undefined && others.length > 0 && others.every((key) => OTHER_KEYS.test(key));
}

/** The JSON that a reply ends with, bare or in a fence. */
function closingJson(text: string): unknown {
  const tail = text.slice(-TAIL).replace(/```$/, '').trimEnd();
  if (!/[}\]]/.test(tail.slice(-1))) return undefined;
  for (const { index } of [...tail.matchAll(/\[\s*\{|\{\s*"/g)].slice(0, 20)) {
    try {
      return JSON.parse(tail.slice(index));
    } catch {
      // It begins later, if at all.
    }
  }
  return undefined;
}
