import { capitalised, counted } from "./text";

const mostInLine = 4;

function asSentence(text: string): string {
  return capitalised(/[.!?]$/.test(text) ? text : `${text}.`);
}

/** The server's own answer to a question. A long one shows its beginning and its end, and folds the rest. */
export function Why({ question, answers }: { question: string; answers: (string | undefined)[] }) {
  const given = answers.flatMap((answer) => (answer ? asSentence(answer) : []));
  if (given.length === 0) return null;
  const folded = given.length > mostInLine ? given.splice(1, given.length - 3) : [];
  return (
    <div class="why">
      <strong>{question}</strong> {given.join(" ")}
      {folded.length > 0 && (
        <details>
          <summary>{counted(folded.length, "step")} between</summary>
          {folded.map((sentence, at) => (
            <p key={at}>{sentence}</p>
          ))}
        </details>
      )}
    </div>
  );
}
