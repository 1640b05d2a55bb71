#include "server/journal/journal.h"

#include <algorithm>

#include "server/rpc/common_types.h"
#include "sim/society/knowledge/testimony.h"
#include "sim/society/quests/casting.h"
#include "sim/society/quests/standpoint.h"
#include "sim/state/world.h"
#include "yonder/v1/update.pb.h"

namespace yonder::wire {
namespace {

constexpr std::ptrdiff_t ended_quests_shown = 16;

struct Scribe {
  society::Standpoint standpoint;
  const JournalEntry& entry;
  Language language;
  const World& world = standpoint.world;
  const QuestDef& quest = standpoint.quest;

  std::string text_of(LineRef line, const LineParameters& parameters) const {
    const std::vector<LineVariant>& variants = world.lines[line].variants;
    const auto plain =
        std::ranges::find(variants, nullptr, [](const LineVariant& it) { return it.when.get(); });
    return plain->wording.fill_in(language, parameters);
  }

  std::string text_of(LineRef line) const {
    return text_of(line, society::parameters_for(standpoint, line));
  }

  void write(const ObjectiveDef& objective, v1::Objective& out) const {
    const Headway* made = society::headway_of(entry, objective.name);
    out.set_name(objective.name);
    out.set_text(text_of(objective.text));
    out.set_optional(objective.optional);
    out.set_needed(objective.count);
    out.set_done(made && made->done);
    if (made) out.set_count(made->done ? objective.count : made->count);
    for (const Performer* it : society::performers_of(quest, entry.cast, objective.whom.parts))
      if (!it->is_dead()) out.add_person_ids(it->person.value);
    const bool has_set_out = made && !made->people.empty();
    const PlaceRef ref = objective.from && !has_set_out ? objective.from : objective.place;
    if (!ref) return;
    const PlaceDef& place = world.atlas.places[ref];
    out.set_place(place.name);
    out.set_map(world.atlas.maps[place.map].name);
    fill(*out.mutable_position(), place.spots.front());
  }

  void write_findings(v1::JournalEntry& out) const {
    for (const std::string& name : entry.clues) {
      const ClueRef clue = quest.clues.find(name);
      v1::Clue& added = *out.add_clues();
      added.set_name(name);
      if (clue) added.set_text(text_of(quest.clues[clue].text));
    }
    for (const Statement& statement : entry.statements) {
      const LineRef line = world.lines.find(statement.line);
      v1::Statement& added = *out.add_statements();
      added.set_speaker_id(statement.speaker.id.value);
      added.set_speaker_name(statement.speaker.name);
      if (line) added.set_text(text_of(line, society::parameters_of(statement)));
    }
  }

  void write(v1::JournalEntry& out) const {
    out.set_title(text_of(quest.title));
    write_findings(out);
    if (const EndingRef ending = quest.endings.find(entry.ending)) {
      out.set_text(text_of(quest.endings[ending].text));
      if (quest.endings[ending].success) out.set_status(v1::QUEST_STATUS_SUCCEEDED);
    }
    const StageRef stage = entry.is_open() ? quest.stages.find(entry.stage) : StageRef{};
    if (!stage) return;
    out.set_text(text_of(quest.stages[stage].text));
    for (const ObjectiveDef& objective : quest.objectives)
      if (objective.stage == stage) write(objective, *out.add_objectives());
  }
};

}  // namespace

void write_entry(const World& world, const PlayerRecord& player, const JournalEntry& entry,
                 Language language, v1::JournalEntry& out) {
  out.set_quest(entry.quest);
  out.set_stage(entry.stage);
  out.set_ending(entry.ending);
  out.set_began_ms(entry.began_at.ms);
  out.set_status(v1::QUEST_STATUS_OPEN);
  if (!entry.is_open()) {
    out.set_ended_ms(entry.ended_at.ms);
    out.set_status(entry.ending.empty() ? v1::QUEST_STATUS_ABANDONED : v1::QUEST_STATUS_FAILED);
  }
  if (const QuestRef quest = world.quests.find(entry.quest))
    Scribe{{world, world.quests[quest], player, entry.cast}, entry, language}.write(out);
}

void write_journal(const World& world, const PlayerRecord& player, Language language,
                   v1::Sheet& out) {
  std::vector<GameTime> ends;
  for (const JournalEntry& entry : player.journal)
    if (!entry.is_open()) ends.push_back(entry.ended_at);
  std::ranges::sort(ends);
  const GameTime oldest =
      std::ssize(ends) > ended_quests_shown ? *(ends.end() - ended_quests_shown) : GameTime{};
  for (const JournalEntry& entry : player.journal)
    if (entry.ended_at >= oldest) write_entry(world, player, entry, language, *out.add_journal());
}

}  // namespace yonder::wire
