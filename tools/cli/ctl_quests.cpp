// The commands of `yonder ctl` about quests, and what people know.
#include <fmt/format.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/quest_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using QuestStub = v1::QuestService::Stub;

struct QuestFlags {
  std::string quest;
  std::string ending;
  Subject player;
  std::int64_t person = 0;
};

// Zero stands for the world.
std::uint64_t player_if_given(const Options& options, const Subject& player) {
  return player.id == 0 && player.player.empty() ? 0 : id_of(options, player);
}

std::string standing_of(const v1::QuestSummary& quest) {
  if (!quest.has_run()) return "-";
  const v1::QuestRun& run = quest.run();
  if (run.going_on())
    return fmt::format("run {}, {}, {} of {} steps done, until {}", run.number(),
                       run.open() ? "open" : "not open", run.steps_done(), run.steps(),
                       calendar_text(run.ends_ms()));
  std::string text = run.number() == 0
                         ? "never run"
                         : fmt::format("run {} ended as {}", run.number(), run.ending());
  if (!run.why().empty()) text += " (" + run.why() + ")";
  if (run.next_try_ms() > 0) text += "; next " + calendar_text(run.next_try_ms());
  return text;
}

Table cast_table() {
  return {{"QUEST", "PART", "ID", "NAME", "CAST FROM", "DIED"}};
}

void add_cast(Table& table, const std::string& quest,
              const google::protobuf::RepeatedPtrField<v1::CastMember>& cast) {
  for (const v1::CastMember& it : cast)
    table.push_back({quest, it.part(), id_text(it.person().id()), it.person().name(), it.role(),
                     it.died_ms() == 0 ? "-" : calendar_text(it.died_ms()) + ", " + it.cause()});
}

// Those that have rows, or else the first.
Report tables_of(const google::protobuf::Message& response, std::vector<Table> tables) {
  Report report{json_of(response)};
  for (Table& table : tables)
    if (table.size() > 1 || report.parts.empty()) report.parts.emplace_back(std::move(table));
  return report;
}

Report show_quests(const Options& options, const QuestFlags& flags) {
  v1::ListQuestsRequest request;
  request.set_quest(plain("the quest", flags.quest));
  const v1::ListQuestsResponse response = call(options, &QuestStub::ListQuests, request);
  Table quests{{"QUEST", "TITLE", "SCOPE", "PLAYERS", "RUN"}};
  Table cast = cast_table();
  for (const v1::QuestSummary& quest : response.quests()) {
    quests.push_back({quest.quest(), quest.title(), quest.of_the_world() ? "world" : "player",
                      std::to_string(quest.players()), standing_of(quest)});
    // Only when it is asked for, since an operator may want to play too.
    if (!flags.quest.empty()) add_cast(cast, quest.quest(), quest.run().cast());
  }
  Report report = tables_of(response, {quests, cast});
  for (const std::string& sector : response.absent_sectors())
    report.parts.emplace_back("the sector " + sector + " is not running, and is left out");
  return report;
}

Report show_journal(const Options& options, const QuestFlags& flags) {
  v1::InspectJournalRequest request;
  request.set_player_id(id_of(options, flags.player));
  const v1::InspectJournalResponse response = call(options, &QuestStub::InspectJournal, request);
  Table quests{{"QUEST", "WHAT", "NAME", "TEXT"}};
  Table cast = cast_table();
  for (const v1::PlayersQuest& quest : response.quests()) {
    const v1::JournalEntry& entry = quest.entry();
    const bool is_open = entry.status() == v1::QUEST_STATUS_OPEN;
    const std::string ending = entry.ending().empty() ? "(abandoned)" : entry.ending();
    quests.push_back({entry.quest(), is_open ? "stage" : "ending", is_open ? entry.stage() : ending,
                      entry.text()});
    for (const v1::Objective& it : entry.objectives())
      quests.push_back({entry.quest(), fmt::format("objective, {} of {}", it.count(), it.needed()),
                        it.name(), it.text()});
    for (const v1::Clue& it : entry.clues())
      quests.push_back({entry.quest(), "clue", it.name(), it.text()});
    for (const v1::Statement& it : entry.statements())
      quests.push_back({entry.quest(), "statement", it.speaker_name(), it.text()});
    add_cast(cast, entry.quest(), quest.cast());
  }
  return tables_of(response, {quests, cast});
}

Report show_knowledge(const Options& options, const QuestFlags& flags) {
  v1::InspectKnowledgeRequest request;
  request.set_person_id(flags.person);
  const v1::InspectKnowledgeResponse response =
      call(options, &QuestStub::InspectKnowledge, request);
  Table trail{{"FROM", "TO", "MAP", "PLACE", "CLAIMS", "WITH"}};
  for (const v1::Recollection& it : response.recollections()) {
    std::string company = it.aware() ? "" : "(unaware)";
    for (const v1::Somebody& other : it.company())
      company += (company.empty() ? "" : ", ") + other.name();
    trail.push_back({calendar_text(it.first_ms()), calendar_text(it.last_ms()), it.map(),
                     or_dash(it.place()), or_dash(it.claims()), or_dash(company)});
  }
  Table news{{"NEWS OF", "TIME", "PLACE", "KILLER", "RETELLINGS", "REPORTED", "FADES"}};
  for (const v1::HeardNews& it : response.news())
    news.push_back({it.victim(), calendar_text(it.time_ms()), it.place(),
                    or_dash(it.culprit().name()), std::to_string(it.retellings()),
                    it.reported() ? "yes" : "no", calendar_text(it.fades_ms())});
  Table locks{{"LOCKED BY", "PRIORITY", "PLACE", "ROUTINE", "UNTIL"}};
  for (const v1::PersonsLock& it : response.locks())
    locks.push_back({it.owner(), std::to_string(it.priority()), or_dash(it.place()),
                     or_dash(it.routine()), calendar_text(it.until_ms())});
  return tables_of(response, {trail, news, locks});
}

Report start_a_quest(const Options& options, const QuestFlags& flags) {
  v1::StartQuestRequest request;
  request.set_quest(plain("the quest", flags.quest));
  request.set_player_id(player_if_given(options, flags.player));
  return done_at(call(options, &QuestStub::StartQuest, request).time_ms());
}

Report end_a_quest(const Options& options, const QuestFlags& flags) {
  v1::EndQuestRequest request;
  request.set_quest(plain("the quest", flags.quest));
  request.set_player_id(player_if_given(options, flags.player));
  request.set_ending(plain("--ending", flags.ending));
  return done_at(call(options, &QuestStub::EndQuest, request).time_ms());
}

}  // namespace

void add_quest_commands(Commands& commands) {
  Family<QuestFlags> family(commands);
  QuestFlags& flags = family.flags();
  const auto of_quest = [&](CommandLine line) {
    return add_subject_flags(
        line.text("quest", flags.quest, "One of the world's quests", Need::required), flags.player,
        "For this character, and not the world");
  };
  family.add("quests", "List the quests, and how the world's stand", show_quests)
      .text("quest", flags.quest, "Only this one, with its cast");
  add_subject_flags(
      family.add("journal", "Show a character's quests, with their casts", show_journal),
      flags.player, "A character");
  family
      .add("knowledge", "Show where a person has been, what they have heard, and their locks",
           show_knowledge)
      .number("id", flags.person, 1, largest_id, "A person", Need::required);
  of_quest(family.add("start-quest", "Cast a quest, and start it", start_a_quest));
  of_quest(family.add("end-quest", "End a quest", end_a_quest))
      .text("--ending", flags.ending, "With this ending [the one in which it fails]");
}

}  // namespace yonder::cli::ctl
