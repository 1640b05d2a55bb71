import { capitalised } from "./text";

/** The server's own answer to a question, set beside what it explains. */
export function Why({ question, answers }: { question: string; answers: (string | undefined)[] }) {
  const given = answers.flatMap((answer) => (answer ? [capitalised(answer)] : []));
  if (given.length === 0) return null;
  return (
    <p class="why">
      <strong>{question}</strong>{" "}
      {given.map((answer) => (/[.!?]$/.test(answer) ? answer : `${answer}.`)).join(" ")}
    </p>
  );
}
