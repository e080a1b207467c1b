import type { EditorTheme, MarkdownTheme, SelectListTheme } from '@earendil-works/pi-tui';
import { bold, cyan, dim, italic, strikethrough, underline } from '../text/style.ts';

const asIs = (text: string): string => text;

export const LIST_THEME: SelectListTheme = {
  selectedPrefix: cyan,
  selectedText: cyan,
  description: dim,
  scrollInfo: dim,
  noMatch: dim,
};

export const EDITOR_THEME: EditorTheme = { borderColor: dim, selectList: LIST_THEME };

export const MARKDOWN_THEME: MarkdownTheme = {
  heading: bold,
  link: underline,
  linkUrl: dim,
  code: cyan,
  codeBlock: asIs,
  codeBlockBorder: dim,
  quote: italic,
  quoteBorder: dim,
  hr: dim,
  listBullet: dim,
  bold,
  italic,
  strikethrough,
  underline,
};
