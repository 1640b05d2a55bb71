// What an objective, a choice or an ending does to a player.
#include <algorithm>

#include "sim/far/containers.h"
#include "sim/far/hearing.h"
#include "sim/far/levels.h"
#include "sim/items/stacks.h"
#include "sim/society/quests/casting.h"
#include "sim/society/secrets.h"
#include "sim/verbs/inquiring.h"
#include "sim/verbs/quests/undertaking.h"

namespace yonder::verbs {

bool Undertaking::can_meet(const Upshot& upshot) const {
  return !(upshot.begins && bar_to_beginning()) &&
         std::ranges::all_of(upshot.takes, [&](const Stack& it) {
           return items::count_of(player().belongings.items, it.item) >= it.count;
         });
}

void Undertaking::say(LineRef line) {
  Body* listener = state.bodies.find(player_id);
  if (line && listener && far::can_hear(state, *listener))
    far::hear(state, *listener,
              {line, society::parameters_for(standpoint(), line), speaker, /*awaited=*/true});
}

void Undertaking::apply(const Upshot& upshot) {
  if (upshot.begins) begin();
  if (entry()) exchange_goods(upshot);
  say(upshot.line);
  hear_testimony(upshot);
  if (entry()) reveal(upshot);
  if (entry() && upshot.stage) enter(upshot.stage);
  if (entry() && upshot.ending) end(upshot.ending);
}

void Undertaking::exchange_goods(const Upshot& upshot) {
  const items::Books books = far::books_of(state);
  const std::string reason = "quest:" + quest.name;
  std::vector<Stack> taken;
  for (const auto& [item, count] : upshot.takes)
    if (const std::int64_t held = items::count_of(player().belongings.items, item); held > 0)
      taken.push_back({item, std::min(count, held)});
  if (!taken.empty()) {
    items::must_transfer(books, items::moves_of(player_id, {}, taken), reason);
    far::refresh_gear(state, player_id);
  }
  for (const Stack& stack : upshot.gives) items::bestow(books, player_id, stack, reason);
  if (upshot.experience > 0) far::gain_experience(state, player_id, upshot.experience, reason);
}

void Undertaking::hear_testimony(const Upshot& upshot) {
  Body* listener = state.bodies.find(player_id);
  if (!upshot.testimony || !speaker || !listener) return;
  const Performer* dead = upshot.testimony_about ? society::performer_of(quest, standpoint().cast,
                                                                         upshot.testimony_about)
                                                 : nullptr;
  const GameTime time = dead && dead->is_dead() ? dead->death.at : state.now.time;
  const Statement statement = answer_inquiry(state, *listener, *speaker, *upshot.testimony, time);
  if (!entry() || std::ranges::count(entry()->statements, statement) > 0) return;
  std::vector<Statement>& statements = change().statements;
  if (statements.size() >= max_statements) statements.erase(statements.begin());
  statements.push_back(statement);
}

void Undertaking::reveal(const Upshot& upshot) {
  for (const ClueRef clue : upshot.clues) {
    const std::string& name = quest.clues[clue].name;
    if (std::ranges::count(entry()->clues, name) > 0) continue;
    change().clues.push_back(name);
    tell(QuestChange::clue, name);
  }
  const Performer* unmasked =
      upshot.uncovers ? society::performer_of(quest, entry()->cast, upshot.uncovers) : nullptr;
  if (!unmasked) return;
  const World& world = state.now.world;
  const RoleRef given = quest.parts[upshot.uncovers].role;
  const RoleRef role = given ? given : world.roles.find(unmasked->role);
  if (role && world.roles[role].secrecy.secret &&
      !society::knows(world, player(), unmasked->person, role))
    society::uncover(state.now, state.changes, state.records.change<PlayerRecord>(player_id),
                     {unmasked->person, unmasked->name}, role);
}

}  // namespace yonder::verbs
