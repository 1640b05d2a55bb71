#include "sim/society/quests/casting.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/hash.h"
#include "sim/core/random.h"
#include "sim/society/conditions.h"
#include "sim/society/roles.h"
#include "sim/society/secrets.h"
#include "sim/state/record_book.h"
#include "sim/state/world.h"

namespace yonder::society {
namespace {

bool can_play(const Audition& audition, const PartDef& part, const QuestCast& cast,
              const PersonRecord& person) {
  // Texts could not tell two of one name apart.
  if (!person.health.alive() ||
      std::ranges::count(cast.performers, person.name, &Performer::name) > 0 ||
      (part.doomed && is_protected(audition.outlook.now.world, person)))
    return false;
  Outlook theirs = audition.outlook;
  theirs.person = &person;
  return !part.where || holds(*part.where, theirs);
}

// By the lowest lot, so that the order in which records were loaded changes nothing.
const PersonRecord* draw_holder(const Audition& audition, const PartDef& part,
                                const QuestCast& cast, RoleRef role, std::uint64_t salt) {
  const auto lot_of = [&](const PersonRecord& it) { return hash_of(salt, it.id.value); };
  const PersonRecord* drawn = nullptr;
  for (const PersonRecord& person : audition.outlook.records->all<PersonRecord>()) {
    if (holds(person, role) && (!drawn || lot_of(person) < lot_of(*drawn)) &&
        can_play(audition, part, cast, person))
      drawn = &person;
  }
  return drawn;
}

}  // namespace

bool cast_part(const Audition& audition, const PartDef& part, QuestCast& cast) {
  const Moment& now = audition.outlook.now;
  Random dice{
      hash_of(now.seed, audition.quest.name, audition.player.value, audition.number, cast.draws)};
  const PersonRecord* chosen = nullptr;
  RoleRef drawn_from;
  std::uint64_t total = 0;
  for (const auto& [role, weight] : part.from) {
    const PersonRecord* candidate = draw_holder(audition, part, cast, role, dice.next());
    if (!candidate) continue;
    total += weight;
    if (dice.below(total) >= static_cast<std::uint64_t>(weight)) continue;
    chosen = candidate;
    drawn_from = role;
  }
  if (!chosen) return false;

  ++cast.draws;
  Performer performer{.part = part.name,
                      .person = chosen->id,
                      .name = chosen->name,
                      .title = title_of(now.world, *chosen),
                      .role = now.world.roles[drawn_from].name,
                      .joined = part.role && !holds(*chosen, part.role)};
  const auto earlier = std::ranges::find(cast.performers, part.name, &Performer::part);
  if (earlier == cast.performers.end()) {
    cast.performers.push_back(std::move(performer));
  } else {
    performer.locks = std::move(earlier->locks);
    *earlier = std::move(performer);
  }
  return true;
}

std::optional<std::string> cast_all(const Audition& audition, QuestCast& cast) {
  for (const PartDef& part : audition.quest.parts)
    if (!cast_part(audition, part, cast))
      return fmt::format(
          "nobody living in the sector can play '{}'{}", part.name,
          part.doomed ? ", whom the plot kills, and who so cannot be protected" : "");
  return std::nullopt;
}

const Performer* performer_of(const QuestDef& quest, const QuestCast& cast, PartRef part) {
  const auto found = std::ranges::find(cast.performers, quest.parts[part].name, &Performer::part);
  return found == cast.performers.end() ? nullptr : &*found;
}

std::vector<const Performer*> performers_of(const QuestDef& quest, const QuestCast& cast,
                                            const std::vector<PartRef>& parts) {
  std::vector<const Performer*> performers;
  for (const PartRef part : parts)
    if (const Performer* performer = performer_of(quest, cast, part))
      performers.push_back(performer);
  std::ranges::sort(performers, {}, &Performer::person);
  return performers;
}

}  // namespace yonder::society
