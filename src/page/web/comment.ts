// What is said about one answer: a hint first, and the answer when it is asked for.

import { chooseCourse } from "./desk.ts";
import { button, el, fill, rendered } from "./dom.ts";
import type { Answer, Comment, Verdict } from "./protocol.ts";

/** Each verdict has a sign and words, so that none needs colour. */
export const VERDICTS: Record<Verdict, { sign: string; words: string }> = {
  right: { sign: "✓", words: "right" },
  wrong: { sign: "✗", words: "not right" },
  incomplete: { sign: "…", words: "right so far" },
  missing: { sign: "○", words: "not answered" },
  unreadable: { sign: "?", words: "could not be read" },
};

/** `revealed` holds the explanations that have been asked for. Another mistake has another, so it starts as a hint. */
export function commentOn(answer: Answer, comment: Comment, revealed: Set<string>): HTMLElement {
  const { sign, words } = VERDICTS[answer.verdict];
  const row = answer.first_mistake?.row;
  const verdict =
    row === undefined ? words : `the first mistake is in ${row === 0 ? "the initial state" : `row ${row}`}`;
  const head = el(
    "p",
    { className: "head" },
    el("span", { className: "sign", ariaHidden: "true" }, sign),
    el("span", { className: "says" }, el("strong", {}, comment.name), `: ${verdict}`),
    answer.verdict !== "unreadable" && el("span", { className: "marks" }, `${answer.marks}/${answer.out_of}`),
  );
  const identity = comment.name + comment.explanation;
  const isRevealed = revealed.has(identity) || comment.hint === comment.explanation;
  const body = rendered(isRevealed ? comment.explanation : comment.hint);
  const reveal = button("Show the answer", () => {
    revealed.add(identity);
    fill(body, comment.explanation).tabIndex = -1;
    body.focus({ preventScroll: true });
    reveal.remove();
  });
  const courses = answer.right_under.slice(0, 3).map((id) => button(`Use ${id}`, () => chooseCourse(id), "quiet"));
  const actions = el("p", { className: "actions" }, answer.verdict !== "right" && !isRevealed && reveal, ...courses);
  return el("div", { className: `comment ${answer.verdict}` }, head, body, actions);
}
