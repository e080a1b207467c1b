/** The kernel's name for each processor's calling convention, and its number for socket(). */
const PROCESSORS: Partial<Record<NodeJS.Architecture, { audit: number; socket: number }>> = {
  x64: { audit: 0xc000003e, socket: 41 },
  arm64: { audit: 0xc00000b7, socket: 198 },
};
/** It can make a socket without the call. */
const IO_URING_SETUP = 425;
/** Calls from here up use x86's other convention, in which the numbers differ. */
const X32_CALLS = 0x40000000;
const AF_UNIX = 1;

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [CALL, CONVENTION, FIRST_ARGUMENT] = [0, 4, 16];
const [ALLOW, EPERM] = [0x7fff0000, 0x00050001];

/**
 * A seccomp program that refuses to make unix sockets, through which a read-only command could have a server write for
 * it. Undefined on a processor that is not listed.
 */
export function socketFilter(): Uint8Array | undefined {
  const processor = PROCESSORS[process.arch];
  if (!processor) return undefined;
  // An instruction, how many to skip if it holds and if it does not, and its operand.
  const program = [
    [LOAD, 0, 0, CONVENTION],
    [IF_EQUAL, 0, 7, processor.audit],
    [LOAD, 0, 0, CALL],
    [IF_AT_LEAST, 5, 0, X32_CALLS],
    [IF_EQUAL, 4, 0, IO_URING_SETUP],
    [IF_EQUAL, 0, 2, processor.socket],
    [LOAD, 0, 0, FIRST_ARGUMENT],
    [IF_EQUAL, 1, 0, AF_UNIX],
    [RETURN, 0, 0, ALLOW],
    [RETURN, 0, 0, EPERM],
  ] as const;
  const words = program.flatMap(([code, yes, no, operand]) => [code | (yes << 16) | (no << 24), operand]);
  return new Uint8Array(Uint32Array.from(words).buffer);
}
