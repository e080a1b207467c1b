import { styleText } from 'node:util';

type Format = Parameters<typeof styleText>[0];

// Styled text goes to stderr, or to a terminal that stderr shares. styleText knows NO_COLOR and FORCE_COLOR.
const coloured = styleText('red', '.', { stream: process.stderr }) !== '.';

function styled(format: Format): (text: string) => string {
  return (text) => (coloured ? styleText(format, text, { validateStream: false }) : text);
}

export const bold = styled('bold');
export const dim = styled('dim');
export const italic = styled('italic');
export const underline = styled('underline');
export const strikethrough = styled('strikethrough');
export const red = styled('red');
export const green = styled('green');
export const yellow = styled('yellow');
export const cyan = styled('cyan');
