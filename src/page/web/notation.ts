// The example in an empty box, which shows how OPEN is written.

export function exampleOfOpen(hasKeys: boolean): string {
  return hasKeys ? "Like X(4), Y(7)" : "Like X, Y";
}
