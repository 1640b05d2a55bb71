#include "sim/tactics/turns.h"

#include <algorithm>
#include <tuple>

namespace yonder::tactics {
namespace {

void take_turns_at(const Moment& now, const SquadDef& definition, const Bodies& bodies,
                   BodyHandle target, std::vector<SquadMember*> queue) {
  const auto urgency = [&](const SquadMember* member) {
    const Body& body = *bodies.find(member->who);
    const Percept* enemy = body.recall(target);
    const bool keeps = member->turn_at && (body.state == BodyState::casting ||
                                           now.tick - member->since < definition.turn_ticks);
    // One whose turn is over goes to the back.
    return std::tuple(!keeps, static_cast<bool>(member->turn_at), member->since,
                      enemy ? glm::distance(enemy->position, body.location.position) : INFINITY);
  };
  std::ranges::stable_sort(queue, {}, urgency);
  for (std::size_t nth = 0; nth < queue.size(); ++nth) {
    const BodyHandle turn_at = std::cmp_less(nth, definition.attackers) ? target : BodyHandle{};
    if (std::exchange(queue[nth]->turn_at, turn_at) != turn_at) queue[nth]->since = now.tick;
  }
}

}  // namespace

void give_turns(const Moment& now, const SquadDef& definition, const Bodies& bodies, Squad& squad) {
  if (definition.attackers == 0) return;
  std::map<BodyHandle, std::vector<SquadMember*>> queues;
  for (SquadMember& member : squad.members) {
    const Body& body = *bodies.find(member.who);
    const bool strikes = member.turn_at && body.cast.target == member.turn_at;
    const BodyHandle target = strikes ? member.turn_at : body.target;
    if (target != member.turn_at || !member.takes_turns) member.turn_at = {};
    if (target && member.takes_turns)
      queues[target].push_back(&member);
    else
      member.since = 0;
  }
  for (auto& [target, queue] : queues)
    take_turns_at(now, definition, bodies, target, std::move(queue));
}

bool may_attack(const World& world, const Teamwork& teamwork, const Body& body, BodyHandle enemy) {
  const SquadRef ref = body.spawn ? world.spawns[body.spawn].squad : SquadRef{};
  const Squad* squad = ref ? teamwork.squad_of(body) : nullptr;
  if (!squad || world.tactics.squads[ref].attackers == 0) return true;
  const SquadMember& member = *squad->member(body.handle);
  return !member.takes_turns || (enemy && member.turn_at == enemy);
}

}  // namespace yonder::tactics
