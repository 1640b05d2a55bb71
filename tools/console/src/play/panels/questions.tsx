import { Button } from "../../ui/controls";
import { Badge, Panel } from "../../ui/layout";
import type { Playing } from "../game";

export function Questions({ game, picture }: Playing) {
  return (
    <>
      {picture.questions.value.map(({ number, line, answers, deadlineTick }) => (
        <Panel
          key={number}
          title={line?.speakerName ? `${line.speakerName} asks` : "A question"}
          tools={<Badge tone="warn">{Math.ceil(picture.secondsUntil(deadlineTick))} s</Badge>}
        >
          <p>{line?.text}</p>
          <div class="row answers">
            {answers.map(({ id, text }) => (
              <Button
                key={id}
                onClick={() =>
                  game.command({ case: "reply", value: { questionNumber: number, answerId: id } })
                }
              >
                {text}
              </Button>
            ))}
          </div>
        </Panel>
      ))}
    </>
  );
}
