#include "sim/inspect/leftovers.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "sim/items/stocking.h"
#include "sim/scenario/notes.h"
#include "sim/society/mending.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {
namespace {

class LeftoverSearch {
 public:
  explicit LeftoverSearch(const Moment& now) : world_(now.world), time_(now.time) {}

  template <class T>
  void through(const RecordBook& records) {
    for (const T& record : records.all<T>()) {
      id_ = record.id;
      look_at(record);
    }
  }

  std::vector<Leftover> found() {
    std::vector<Leftover> all;
    all.reserve(found_.size());
    for (auto& [key, entry] : found_) all.push_back(std::move(entry.leftover));
    return all;
  }

 private:
  struct Entry {
    Leftover leftover;
    RecordId latest;  // so that a record counts once
  };

  void note(const std::string& what, const std::string& name) {
    Entry& entry = found_.try_emplace({what, name}, Entry{{what, name}}).first->second;
    if (std::exchange(entry.latest, id_) == id_) return;
    ++entry.leftover.count;
    if (entry.leftover.ids.size() < most_leftover_ids) entry.leftover.ids.push_back(id_);
  }

  void look_up(const char* what, const std::string& name, const auto& catalog) {
    if (!name.empty() && !catalog.find(name)) note(what, name);
  }

  void look_at(const Belongings& belongings) {
    for (const Stack& stack : belongings.items) look_up("item", stack.item, world_.items);
  }

  void look_at(const CarriedScenario& carried) {
    const ScenarioRef scenario = world_.scenarios.find(carried.scenario);
    if (!scenario) {
      note("scenario", carried.scenario);
      return;
    }
    for (const NamedDatum& field : carried.durable) {
      const std::string_view head = scenario::head_of(field.name);
      const auto declares_it = [&](const auto& it) { return scenario::head_of(it.first) == head; };
      if (std::ranges::none_of(world_.scenarios[scenario].durable, declares_it))
        note("scenario field", carried.scenario + "." + std::string(head));
    }
  }

  void look_at(const JournalEntry& entry) {
    if (!entry.is_open()) return;
    const QuestRef quest = world_.quests.find(entry.quest);
    if (!quest)
      note("quest", entry.quest);
    else if (!world_.quests[quest].stages.find(entry.stage))
      note("quest stage", entry.quest + "." + entry.stage);
  }

  void look_at(const PlayerRecord& player) {
    if (player.deleted) return;
    look_at(player.belongings);
    for (const LastingStatus& it : player.vitals.statuses)
      look_up("status", it.status, world_.statuses);
    for (const Cooldown& it : player.vitals.cooldowns)
      if (it.ends > time_) look_up("skill", it.skill, world_.skills);
    for (const NamedDatum& it : player.custom) {
      const auto* text = std::get_if<std::string>(&it.value);
      if (text && it.name == society::lost_kind_field)
        note("players' kind", *text);
      else if (std::ranges::count(world_.players.fields, it.name, &FieldDef::name) == 0)
        note("field", it.name);
    }
    for (const Secret& it : player.secrets) look_up("role", it.role, world_.roles);
    for (const JournalEntry& entry : player.journal) look_at(entry);
    constexpr std::string_view command = "command:";
    for (const Usage& it : player.usage)
      if (it.name.starts_with(command))
        look_up("command", it.name.substr(command.size()), world_.commands);
  }

  void look_at(const PersonRecord& person) {
    look_at(person.belongings);
    for (const CarriedScenario& carried : person.scenarios) look_at(carried);
    if (!person.affairs) return;
    for (const Lock& lock : person.affairs->locks) {
      if (lock.until <= time_) continue;
      look_up("place", lock.place, world_.atlas.places);
      look_up("role", lock.routine, world_.roles);
    }
  }

  void look_at(const MonsterRecord& monster) {
    for (const CarriedScenario& carried : monster.scenarios) look_at(carried);
    if (!monster.spawn) return;
    const SpawnDef& spawn = world_.spawns[monster.spawn];
    if (monster.slot >= spawn.count) note("spawn slot", spawn.name);
  }

  void look_at(const ContainerRecord& container) {
    look_at(container.belongings);
    if (!items::is_in_use(world_, container)) note("container", container.name);
  }

  void look_at(const ScenarioRecord& limits) {
    look_up("scenario", limits.scenario, world_.scenarios);
  }

  void look_at(const FlagsRecord& copy) {
    // After an @ comes the event that holds it.
    for (const Flag& flag : copy.flags)
      look_up("flag", flag.name.substr(0, flag.name.find('@')), world_.commons().flags);
  }

  void look_at(const NewsRecord& news) {
    for (const TallyPart& part : news.parts) look_up("tally", part.tally, world_.tallies);
  }

  const World& world_;
  GameTime time_;
  RecordId id_;  // of the record in hand
  std::map<std::pair<std::string, std::string>, Entry> found_;
};

}  // namespace

std::vector<Leftover> leftovers(const SectorState& state) {
  LeftoverSearch search(state.now);
  search.through<PlayerRecord>(state.records);
  search.through<PersonRecord>(state.records);
  search.through<MonsterRecord>(state.records);
  search.through<ContainerRecord>(state.records);
  search.through<ScenarioRecord>(state.records);
  search.through<FlagsRecord>(state.records);
  search.through<NewsRecord>(state.records);
  return search.found();
}

}  // namespace yonder::inspect
