import {
  decodePrintableKey,
  fuzzyFilter,
  getKeybindings,
  Input,
  type SelectItem,
  SelectList,
} from '@earendil-works/pi-tui';
import { bold, cyan, dim } from '../text/style.ts';
import { wrap } from './blocks.ts';
import { LIST_THEME } from './theme.ts';

/** A question below the transcript. */
export interface Dialog {
  render(width: number): readonly string[];
  /** False passes the key on to the message editor. */
  handleInput(data: string): boolean;
}

/** Makes a dialog that calls `done` once, with nothing if it is dismissed. */
export type Question<Value> = (done: (value?: Value) => void) => Dialog;

const VISIBLE_ITEMS = 10;

/**
 * A few options, each in full, answered by number or with the arrows and Enter.
 * Letters answer nothing: a question can appear just as the user starts a sentence.
 */
export function choice<Value extends string>(title: string, options: [Value, string][]): Question<Value> {
  return (done) => {
    let selected = 0;
    return {
      render: (width) => [
        ...wrap([bold(title)], width),
        ...options.flatMap(([, label], index) =>
          wrap([label], width - 5).map((line, row) => {
            const text = (row > 0 ? '     ' : `${index === selected ? '→' : ' '} ${index + 1}. `) + line;
            return index === selected ? cyan(text) : text;
          }),
        ),
      ],
      handleInput(data) {
        const keys = getKeybindings();
        const numbered = options.find((_, index) => (decodePrintableKey(data) ?? data) === String(index + 1));
        if (numbered) done(numbered[0]);
        else if (keys.matches(data, 'tui.select.confirm')) done(options[selected]?.[0]);
        else if (keys.matches(data, 'tui.select.cancel')) done();
        else if (keys.matches(data, 'tui.select.up')) selected = Math.max(0, selected - 1);
        else if (keys.matches(data, 'tui.select.down')) selected = Math.min(options.length - 1, selected + 1);
        else return false;
        return true;
      },
    };
  };
}

/** A long list that typing narrows. */
export function picker(title: string, items: SelectItem[]): Question<string> {
  return (done) => {
    const filter = Object.assign(new Input(), { focused: true });
    const matching = (): SelectList => {
      const found = fuzzyFilter(items, filter.getValue(), (item) => `${item.label} ${item.description ?? ''}`);
      return Object.assign(
        new SelectList(found, VISIBLE_ITEMS, LIST_THEME, { minPrimaryColumnWidth: 12, maxPrimaryColumnWidth: 44 }),
        {
          onSelect: (item: SelectItem) => done(item.value),
          onCancel: () => done(),
        },
      );
    };
    let list = matching();
    return {
      render: (width) => [
        ...wrap([bold(title) + dim(' (type to narrow, Enter picks, Esc leaves)')], width),
        ...filter.render(width),
        ...list.render(width),
      ],
      handleInput(data) {
        const forList = ['up', 'down', 'pageUp', 'pageDown', 'confirm', 'cancel'] as const;
        if (forList.some((key) => getKeybindings().matches(data, `tui.select.${key}`))) list.handleInput(data);
        else {
          filter.handleInput(data);
          list = matching();
        }
        return true;
      },
    };
  };
}

export function textLine(title: string): Question<string> {
  return (done) => {
    const input = Object.assign(new Input(), { focused: true, onSubmit: done, onEscape: () => done() });
    return {
      render: (width) => [...wrap([bold(title)], width), ...input.render(width)],
      handleInput(data) {
        input.handleInput(data);
        return true;
      },
    };
  };
}
