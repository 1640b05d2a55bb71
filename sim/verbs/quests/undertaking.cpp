#include "sim/verbs/quests/undertaking.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/far/errands.h"
#include "sim/far/incidents.h"
#include "sim/society/quests/casting.h"
#include "sim/society/quests/gazette.h"
#include "sim/state/receipts.h"

namespace yonder::verbs {
namespace {

// Stages that have nothing to do lead on at once, and may form a ring.
constexpr int max_stages_at_once = 32;

graph::Objection bar_by_past(const QuestDef& quest, const PlayerRecord& player) {
  const JournalEntry* last = society::entry_of(player, quest.name);
  if (last && last->is_open()) return "they have it open already";
  if (last && quest.repeat == QuestDef::Repeat::no) return "they have had their one try";
  if (last && last->ever_succeeded && quest.repeat != QuestDef::Repeat::always)
    return "they have succeeded in it already";
  if (std::ranges::count_if(player.journal, &JournalEntry::is_open) >=
      std::ptrdiff_t{max_open_quests})
    return fmt::format("they have {} quests open", max_open_quests);
  return std::nullopt;
}

}  // namespace

const JournalEntry* Undertaking::entry() const {
  const JournalEntry* latest = society::entry_of(player(), quest.name);
  return latest && latest->is_open() ? latest : nullptr;
}

JournalEntry& Undertaking::change() {
  std::vector<JournalEntry>& journal = state.records.change<PlayerRecord>(player_id).journal;
  return *std::ranges::find(journal, quest.name, &JournalEntry::quest);
}

StageRef Undertaking::stage() const {
  return entry() ? quest.stages.find(entry()->stage) : StageRef{};
}

society::Standpoint Undertaking::standpoint() const {
  static const QuestCast nobody;
  const QuestCast* cast = &nobody;
  if (entry() || has_ended_here_)
    cast = &society::entry_of(player(), quest.name)->cast;
  else if (const QuestRun* run = society::run_of(state.records, quest.name); run && run->open)
    cast = &run->cast;
  return {state.now.world,
          quest,
          player(),
          *cast,
          speaker ? state.records.find<PersonRecord>(speaker->id) : nullptr,
          &state.records};
}

bool Undertaking::suits(const Condition* condition) const {
  return society::suits(far::outlook_of(state, nullptr, state.now.time), standpoint(), condition);
}

std::optional<JournalEntry> Undertaking::next_entry(graph::Objection& objection) const {
  objection = bar_by_past(quest, player());
  if (objection) return std::nullopt;
  const JournalEntry* last = society::entry_of(player(), quest.name);
  JournalEntry next{.quest = quest.name,
                    .number = last ? last->number + 1 : 1,
                    .began_at = state.now.time,
                    .ever_succeeded = last && last->ever_succeeded};
  if (quest.of_the_world) {
    const QuestRun* run = society::run_of(state.records, quest.name);
    if (!run || !run->open) {
      objection = "no run of it is open";
    } else if (last && last->number == run->number) {
      objection = "they have had their try at this run";
    } else {
      next.number = run->number;
      next.version = run->version;
      next.cast = run->cast;
    }
  } else if (quest.parts.size() > 0 && quest.sector != state.now.sector) {
    objection = fmt::format("it is cast in the sector '{}', and they are not there",
                            state.now.world.atlas.sectors[quest.sector].name);
  } else {
    objection = society::cast_all(
        {far::outlook_of(state, nullptr, state.now.time), quest, player_id, next.number},
        next.cast);
  }
  return objection ? std::nullopt : std::optional(std::move(next));
}

graph::Objection Undertaking::bar_to_beginning() const {
  graph::Objection objection;
  next_entry(objection);
  return objection;
}

graph::Objection Undertaking::begin() {
  graph::Objection objection;
  std::optional<JournalEntry> next = next_entry(objection);
  if (!next) return objection;
  std::vector<JournalEntry>& journal = state.records.change<PlayerRecord>(player_id).journal;
  std::erase_if(journal, [&](const JournalEntry& it) { return it.quest == quest.name; });
  journal.push_back(std::move(*next));
  tell(QuestChange::began);
  enter({0});
  return std::nullopt;
}

void Undertaking::tell(QuestChange what, const std::string& name) {
  constexpr std::array words{"began",  "stage",  "objective", "clue",
                             "recast", "ending", "abandoned"};
  receipts::issue(state.changes, state.records.change<PlayerRecord>(player_id), state.now.time,
                  receipt::QuestChanged{quest.name, what, name});
  far::note(state, {.type = IncidentType::quest,
                    .subject = player_id,
                    .name = quest.name,
                    .detail = words.at(static_cast<std::size_t>(what)) +
                              (name.empty() ? "" : " " + name)});
}

void Undertaking::enter(StageRef next) {
  JournalEntry& open = change();
  open.stage = quest.stages[next].name;
  std::erase_if(open.headway, [&](const Headway& it) {
    const Ref<ObjectiveDef> objective = quest.objectives.find(it.objective);
    return objective && quest.objectives[objective].stage == next;
  });
  tell(QuestChange::stage, open.stage);
  if (++stages_entered_ < max_stages_at_once)
    end_stage_if_done();
  else
    state.reports.push_back(
        fmt::format("the stages of quest '{}' lead round in a ring", quest.name));
}

Headway& Undertaking::headway(const ObjectiveDef& objective) {
  std::vector<Headway>& all = change().headway;
  const auto found = std::ranges::find(all, objective.name, &Headway::objective);
  return found == all.end() ? all.emplace_back(Headway{objective.name}) : *found;
}

bool Undertaking::is_pending(const ObjectiveDef& objective) const {
  if (objective.stage != stage()) return false;
  const Headway* made = society::headway_of(*entry(), objective.name);
  return !made || !made->done;
}

void Undertaking::complete(const ObjectiveDef& objective) {
  headway(objective).done = true;
  tell(QuestChange::objective, objective.name);
  const int entered = stages_entered_;
  apply(objective.upshot);
  if (!objective.optional && stages_entered_ == entered) end_stage_if_done();
}

void Undertaking::end_stage_if_done() {
  const auto holds_it_up = [&](const ObjectiveDef& it) { return !it.optional && is_pending(it); };
  if (stage() && std::ranges::none_of(quest.objectives, holds_it_up))
    apply(quest.stages[stage()].upshot);
}

void Undertaking::end(EndingRef ending) {
  if (ending) {
    apply(quest.endings[ending].upshot);
    change().ending = quest.endings[ending].name;
    change().ever_succeeded |= quest.endings[ending].success;
  }
  change().ended_at = state.now.time;
  change().headway.clear();
  has_ended_here_ = true;
  tell(ending ? QuestChange::ended : QuestChange::abandoned, change().ending);
}

void Undertaking::catch_up() {
  if (entry()) quest.of_the_world ? follow_run() : mourn();
}

void Undertaking::follow_run() {
  const QuestRun* run = society::run_of(state.records, quest.name);
  // A traveller may know more than this sector does yet.
  if (!run || run->version <= entry()->version) return;
  const bool is_theirs = run->number == entry()->number;
  if (is_theirs) {
    change().cast = run->cast;
    change().version = run->version;
  }
  const EndingRef ending = is_theirs ? quest.endings.find(run->ending) : EndingRef{};
  if (!is_theirs || !run->going_on) end(ending ? ending : quest.fails);
}

void Undertaking::mourn() {
  if (quest.lasts > GameSpan{} && entry()->began_at + quest.lasts <= state.now.time)
    end(quest.fails);
  for (std::size_t index = 0; entry() && index < entry()->cast.performers.size(); ++index) {
    const Performer& performer = entry()->cast.performers[index];
    const Obituary* death = society::obituary_of(state.records, performer.person);
    if (death && !performer.is_dead()) change().cast.performers[index].death = *death;
    const PartRef ref = quest.parts.find(performer.part);
    if (!performer.is_dead() || !ref) continue;
    const PartDef& part = quest.parts[ref];
    if (part.if_dead == PartDef::IfDead::end) end(part.ending);
    // Elsewhere the part waits for the player to come back.
    if (part.if_dead != PartDef::IfDead::recast || quest.sector != state.now.sector) continue;
    const society::Audition audition{far::outlook_of(state, nullptr, state.now.time), quest,
                                     player_id, entry()->number};
    if (society::cast_part(audition, part, change().cast))
      tell(QuestChange::recast);
    else
      end(quest.fails);
  }
}

void for_open_quests(SectorState& state, RecordId player, const Body* speaker,
                     const std::function<void(Undertaking&)>& visit) {
  const Catalog<QuestDef>& quests = state.now.world.quests;
  const auto& record = state.records.get<PlayerRecord>(player);
  std::vector<QuestRef> open;
  for (const JournalEntry& entry : record.journal)
    if (const QuestRef quest = quests.find(entry.quest);
        quest && entry.is_open() && !record.deleted)
      open.push_back(quest);
  for (const QuestRef quest : open) {
    Undertaking undertaking(state, player, quests[quest], speaker);
    visit(undertaking);
  }
}

}  // namespace yonder::verbs
