import { Crown, UserMinus } from "lucide-preact";

import { Button, IconButton } from "../../ui/controls";
import { Badge, Panel } from "../../ui/layout";
import { counted } from "../../ui/text";
import type { Playing } from "../game";

export function Invitation({ game, picture }: Playing) {
  const invitation = picture.sheet.value?.invitation;
  if (!invitation || invitation.accepted || picture.timeMs.value >= invitation.untilMs) return null;
  const answer = (accept: boolean) => game.command({ case: "answerInvitation", value: { accept } });
  return (
    <Panel title="An invitation">
      <p>
        <bdi>{invitation.from?.name}</bdi> asks you to join a party.
      </p>
      <div class="row">
        <Button tone="primary" onClick={() => answer(true)}>
          Join
        </Button>
        <Button onClick={() => answer(false)}>Decline</Button>
      </div>
    </Panel>
  );
}

export function Party({ game, picture }: Playing) {
  const party = picture.sheet.value?.party;
  if (!party) return null;
  const ownId = picture.welcome.value.characterId;
  return (
    <Panel
      title="Party"
      tools={
        <Button small onClick={() => game.command({ case: "leaveParty", value: {} })}>
          Leave
        </Button>
      }
    >
      <ul class="items">
        {party.members.map(({ id: playerId, name }) => (
          <li key={playerId} class="row">
            <span class="grow">
              <bdi>{name}</bdi> {playerId === party.leaderId && <Badge tone="warn">leader</Badge>}
            </span>
            {party.leaderId === ownId && playerId !== ownId && (
              <>
                <IconButton
                  icon={Crown}
                  label={`Make ${name} the leader`}
                  onClick={() => game.command({ case: "promote", value: { playerId } })}
                />
                <IconButton
                  icon={UserMinus}
                  label={`Expel ${name}`}
                  onClick={() => game.command({ case: "expel", value: { playerId } })}
                />
              </>
            )}
          </li>
        ))}
      </ul>
      {party.invitedIds.length > 0 && (
        <small>{counted(party.invitedIds.length, "invitation")} open</small>
      )}
    </Panel>
  );
}
