// What a quest's conditions can ask, besides the calendar, the flags and the news.
#include <algorithm>

#include "sim/society/quests/casting.h"
#include "sim/society/quests/gazette.h"
#include "sim/society/quests/standpoint.h"
#include "sim/state/world.h"

namespace yonder::society {
namespace {

struct QuestOutlook : Outlook {
  const Standpoint& standpoint;
};

struct Asked {
  const Standpoint& it;
  std::span<const float> arguments;

  template <class Definition>
  Ref<Definition> ref(std::size_t nth = 0) const {
    return {static_cast<std::uint32_t>(arguments[nth])};
  }

  const JournalEntry* open_entry() const {
    const JournalEntry* entry = entry_of(it.player, it.quest.name);
    return entry && entry->is_open() ? entry : nullptr;
  }

  const Performer* performer() const { return performer_of(it.quest, it.cast, ref<PartDef>()); }

  bool plays() const {
    return it.speaker && is_among(it, {.parts = {ref<PartDef>()}}, *it.speaker);
  }
  bool has_role() const {
    return it.speaker && is_among(it, {.role = ref<RoleDef>()}, *it.speaker);
  }
  bool alive() const { return performer() && !performer()->is_dead(); }
  bool cast_from() const {
    return performer() && performer()->role == it.world.roles[ref<RoleDef>(1)].name;
  }
  bool has_predecessor() const {
    return predecessor_of(*it.records, it.world, ref<RoleDef>(), it.speaker) != nullptr;
  }

  bool has_clue() const {
    return open_entry() &&
           std::ranges::count(open_entry()->clues, it.quest.clues[ref<ClueDef>()].name) > 0;
  }

  bool done() const {
    const std::string& name = it.quest.objectives[ref<ObjectiveDef>()].name;
    const Headway* headway = open_entry() ? headway_of(*open_entry(), name) : nullptr;
    return headway && headway->done;
  }

  bool succeeded_in() const {
    const JournalEntry* entry = entry_of(it.player, it.world.quests[ref<QuestDef>()].name);
    return entry && entry->ever_succeeded;
  }

  std::int32_t level() const { return it.player.level; }

  std::int64_t carries() const {
    const std::vector<Stack>& held = it.player.belongings.items;
    const auto stack = std::ranges::find(held, it.world.items[ref<ItemDef>()].name, &Stack::item);
    return stack == held.end() ? 0 : stack->count;
  }
};

template <auto Read>
float read_fact(const graph::Agent& agent, std::span<const float> arguments) {
  return static_cast<float>(
      (Asked{static_cast<const QuestOutlook&>(agent).standpoint, arguments}.*Read)());
}

}  // namespace

Condition parse_quest_condition(const World& world, const QuestDef& quest, std::string_view text) {
  using graph::Type;
  graph::Vocabulary vocabulary = vocabulary_for(world, Subject::world);
  const auto names = [&](const char* sort, const auto& catalog) {
    vocabulary.sets.add({sort, catalog.names()});
    return graph::Parameter{.name = sort, .type = Type::name, .names = sort};
  };
  const graph::Parameter part = names("part", quest.parts);
  const graph::Parameter role = names("role", world.roles);
  for (graph::Fact& fact : std::vector<graph::Fact>{
           {"self.plays", Type::boolean, read_fact<&Asked::plays>, {part}},
           {"self.has_role", Type::boolean, read_fact<&Asked::has_role>, {role}},
           {"alive", Type::boolean, read_fact<&Asked::alive>, {part}},
           {"cast_from", Type::boolean, read_fact<&Asked::cast_from>, {part, role}},
           {"has_predecessor", Type::boolean, read_fact<&Asked::has_predecessor>, {role}},
           {"has_clue", Type::boolean, read_fact<&Asked::has_clue>, {names("clue", quest.clues)}},
           {"done", Type::boolean, read_fact<&Asked::done>, {names("objective", quest.objectives)}},
           {"succeeded_in",
            Type::boolean,
            read_fact<&Asked::succeeded_in>,
            {names("quest", world.quests)}},
           {"player.level", Type::number, read_fact<&Asked::level>},
           {"player.carries",
            Type::number,
            read_fact<&Asked::carries>,
            {names("item", world.items)}}})
    vocabulary.facts.add(std::move(fact));
  return parse_condition(world, text, vocabulary);
}

bool suits(const Outlook& outlook, const Standpoint& standpoint, const Condition* condition) {
  return !condition || holds(*condition, QuestOutlook{outlook, standpoint});
}

}  // namespace yonder::society
