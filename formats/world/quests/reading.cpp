#include "formats/world/quests/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/society/quests/standpoint.h"

namespace yonder::formats {

std::vector<Value> QuestReading::bounded(std::vector<Value> values) {
  if (values.size() <= max_in_quest) return values;
  values[max_in_quest].error(fmt::format("a quest has up to {} of these", max_in_quest));
  values.resize(max_in_quest);
  return values;
}

std::vector<PartRef> QuestReading::parts(Value list) const {
  std::vector<std::string> known = quest.parts.names();
  known.reserve(known.size() + groups.size());
  for (const auto& [name, members] : groups) known.push_back(name);
  std::vector<PartRef> found;
  for (const Value item : list.items()) {
    const std::optional<std::size_t> at = item.one_of("part", known);
    if (!at) continue;
    if (const PartRef part = quest.parts.find(known[*at]))
      found.push_back(part);
    else
      std::ranges::copy(groups.at(known[*at]), std::back_inserter(found));
  }
  if (list.is(Shape::list) && list.items().empty()) list.refuse("one or more parts");
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

bool QuestReading::refuses_person(Value written, const std::string& name) const {
  if (!loading.world.people.find(name) || loading.world.roles.find(name)) return false;
  written.error(quote(name) + " is a person, who may die; a quest names a role or a part");
  return true;
}

Whom QuestReading::whom(Value written) const {
  const World& world = loading.world;
  const std::string name = written.is(Shape::scalar) ? written.node().text : "";
  if (name.empty() || quest.parts.find(name) || groups.contains(name))
    return {.parts = parts(written)};
  if (const RoleRef role = world.roles.find(name)) return {.role = role};
  std::vector<std::string> known = world.roles.names();
  std::ranges::copy(quest.parts.names(), std::back_inserter(known));
  if (!refuses_person(written, name) && loading.worth_reporting("role"))
    written.error(unknown_name("role or part", name, known));
  return {};
}

std::shared_ptr<const Condition> QuestReading::condition(Value written) const {
  const std::optional<std::string> text = written.text();
  if (!text) return nullptr;
  try {
    return std::make_shared<const Condition>(
        society::parse_quest_condition(loading.world, quest, *text));
  } catch (const graph::Mistake& mistake) {
    // It may name something that was lost to an error.
    if (loading.incomplete.empty()) written.error(std::string("in 'when': ") + mistake.what());
    return nullptr;
  }
}

}  // namespace yonder::formats
