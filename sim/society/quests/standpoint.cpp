#include "sim/society/quests/standpoint.h"

#include <algorithm>

#include "sim/society/knowledge/testimony.h"
#include "sim/society/quests/casting.h"
#include "sim/society/quests/gazette.h"
#include "sim/society/roles.h"
#include "sim/society/secrets.h"
#include "sim/state/world.h"

namespace yonder::society {
namespace {

constexpr const char* not_known = "?";

std::string of_death(const World& world, const Obituary* death, Mention::Of of) {
  if (!death || death->at == never) return not_known;
  switch (of) {
    case Mention::Of::cause: return death->cause;
    case Mention::Of::died_at: return spoken_time(death->at);
    case Mention::Of::died_on: return spoken_day(world, death->at);
    case Mention::Of::died_in: return spoken_name(death->place);
    default: return death->name;
  }
}

// In order of name, so that the order tells nothing.
std::string names_of(const std::vector<const Performer*>& performers) {
  std::vector<std::string_view> names;
  names.reserve(performers.size());
  for (const Performer* performer : performers) names.emplace_back(performer->name);
  std::ranges::sort(names);
  std::string text;
  for (const std::string_view name : names) text.append(text.empty() ? "" : ", ").append(name);
  return text;
}

std::string value_of(const Standpoint& it, const Mention& mention) {
  if (mention.of == Mention::Of::player) return it.player.name;
  if (mention.of == Mention::Of::self) return it.speaker ? it.speaker->name : not_known;
  if (const RoleRef role = mention.whom.role) {
    const Obituary* death =
        it.records ? predecessor_of(*it.records, it.world, role, it.speaker) : nullptr;
    return of_death(it.world, death, mention.of);
  }
  const std::vector<const Performer*> performers =
      performers_of(it.quest, it.cast, mention.whom.parts);
  if (performers.empty()) return not_known;
  if (mention.of == Mention::Of::name) return names_of(performers);
  if (mention.of == Mention::Of::title) return performers.front()->title;
  return of_death(it.world, &performers.front()->death, mention.of);
}

}  // namespace

const JournalEntry* entry_of(const PlayerRecord& player, std::string_view quest) {
  const auto found = std::ranges::find(player.journal, quest, &JournalEntry::quest);
  return found == player.journal.end() ? nullptr : &*found;
}

const Headway* headway_of(const JournalEntry& entry, std::string_view objective) {
  const auto found = std::ranges::find(entry.headway, objective, &Headway::objective);
  return found == entry.headway.end() ? nullptr : &*found;
}

bool is_among(const Standpoint& standpoint, const Whom& whom, const PersonRecord& person) {
  if (whom.role) {
    return holds(person, whom.role) &&
           may_know(standpoint.world, standpoint.player, person.id, whom.role);
  }
  return std::ranges::any_of(whom.parts, [&](PartRef part) {
    const Performer* performer = performer_of(standpoint.quest, standpoint.cast, part);
    return performer && performer->person == person.id;
  });
}

LineParameters parameters_for(const Standpoint& standpoint, LineRef line) {
  LineParameters parameters;
  for (const std::string& name : standpoint.world.lines[line].parameters)
    parameters[name] =
        value_of(standpoint, standpoint.quest.mentions.at(std::stoul(name.substr(1))));
  return parameters;
}

}  // namespace yonder::society
