/** Splits a bill, in cents, between people. */
export function split(cents, people) {
  const share = cents / people;
  return Array.from({ length: people }, () => share);
}
