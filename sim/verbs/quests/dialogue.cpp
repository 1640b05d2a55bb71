#include "sim/verbs/quests/dialogue.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/verbs/quests/objectives.h"
#include "sim/verbs/speaking.h"

namespace yonder::verbs {
namespace {

constexpr Tick time_to_choose_ticks = 120 * ticks_per_second;
constexpr float conversation_m = 30;  // people walk on while they wait for a reply
constexpr int max_exchanges_at_once = 32;

bool can_enter(const Undertaking& undertaking, const ExchangeDef& exchange) {
  return undertaking.suits(exchange.when.get()) && undertaking.can_meet(exchange.upshot);
}

bool can_choose(const Undertaking& undertaking, const ChoiceDef& choice) {
  return undertaking.suits(choice.when.get()) && undertaking.can_meet(choice.upshot);
}

const ExchangeDef* first_to_suit(const Undertaking& undertaking,
                                 const std::vector<ExchangeRef>& refs) {
  for (const ExchangeRef ref : refs)
    if (can_enter(undertaking, undertaking.quest.dialogue[ref]))
      return &undertaking.quest.dialogue[ref];
  return nullptr;
}

std::string stage_name(const Undertaking& undertaking) {
  return undertaking.entry() ? undertaking.entry()->stage : "";
}

// Says whether there was any to offer.
bool offer_choices(Undertaking& undertaking, const ExchangeDef& exchange) {
  SectorState& state = undertaking.state;
  Speech speech{exchange.line, {}, {.player = undertaking.player_id}};
  bool has_choice = false;
  for (std::size_t index = 0; index < exchange.choices.size(); ++index) {
    if (can_choose(undertaking, exchange.choices[index]))
      has_choice = true;
    else
      speech.withheld |= 1U << index;
  }
  if (!has_choice) return false;
  speech.parameters = society::parameters_for(undertaking.standpoint(), exchange.line);
  if (ask(state, *undertaking.speaker, speech, state.now.tick + time_to_choose_ticks) == 0)
    return false;
  Question& question = state.questions.all.back();
  question.quest = undertaking.quest.name;
  question.exchange = exchange.name;
  question.stage = stage_name(undertaking);
  return true;
}

void converse(Undertaking& undertaking, const ExchangeDef* exchange) {
  for (int turns = 0; exchange; ++turns) {
    if (turns == max_exchanges_at_once) {
      undertaking.state.reports.push_back(
          fmt::format("the dialogue of quest '{}' leads round in a ring", undertaking.quest.name));
      return;
    }
    undertaking.apply(exchange->upshot);
    if (offer_choices(undertaking, *exchange)) return;
    undertaking.say(exchange->line);
    exchange = first_to_suit(undertaking, exchange->then);
  }
}

const ExchangeDef* opening_of(const Undertaking& undertaking) {
  const society::Standpoint standpoint = undertaking.standpoint();
  for (const ExchangeDef& exchange : undertaking.quest.dialogue) {
    if (!exchange.with || exchange.offer == (undertaking.entry() != nullptr) ||
        !society::is_among(standpoint, *exchange.with, *standpoint.speaker) ||
        (!exchange.stages.empty() && std::ranges::count(exchange.stages, undertaking.stage()) == 0))
      continue;
    if (can_enter(undertaking, exchange) && !(exchange.offer && undertaking.bar_to_beginning()))
      return &exchange;
  }
  return nullptr;
}

void break_off(SectorState& state, RecordId player) {
  const auto earlier = std::ranges::find_if(state.questions.all, [&](const Question& it) {
    return it.asked.player == player && !it.quest.empty();
  });
  if (earlier != state.questions.all.end()) withdraw(state, earlier->number());
}

}  // namespace

QuestTalk talk_of_quests(SectorState& state, Body& player, const Body& speaker) {
  const Catalog<QuestDef>& quests = state.now.world.quests;
  const std::size_t lines_before = state.frame.lines.size();
  std::vector<const QuestDef*> ended;
  bool counted = false;
  for_open_quests(state, player.id, &speaker, [&](Undertaking& undertaking) {
    undertaking.catch_up();
    counted |= count_talk(undertaking);
    if (!undertaking.entry()) ended.push_back(&undertaking.quest);
  });

  std::string& last = player.attendance.hearing.last_quest;
  const std::uint32_t first = quests.find(last) ? quests.find(last).index + 1 : 0;
  for (std::uint32_t nth = 0; nth < quests.size(); ++nth) {
    Undertaking undertaking(state, player.id, quests[{(first + nth) % quests.size()}], &speaker);
    // Nobody offers a quest again in the breath with which they end it.
    const ExchangeDef* opening =
        std::ranges::count(ended, &undertaking.quest) == 0 ? opening_of(undertaking) : nullptr;
    if (!opening) continue;
    last = undertaking.quest.name;
    break_off(state, player.id);
    converse(undertaking, opening);
    return QuestTalk::spoke;
  }
  if (state.frame.lines.size() > lines_before) return QuestTalk::spoke;
  return counted ? QuestTalk::counted : QuestTalk::none;
}

Answer choose(SectorState& state, const Body& player, const Question& question,
              std::size_t answer) {
  const World& world = state.now.world;
  const Body* speaker = state.bodies.find(question.asked.speaker);
  if (speaker && !speaker->alive()) return {Refusal::invalid_target, "the dead do not talk"};
  if (!speaker || speaker->location.map != player.location.map ||
      !within(speaker->location.position, player.location.position,
              world.atlas.scaled(player.location.map, conversation_m)))
    return {Refusal::out_of_range, "they are no longer near"};

  // A reload withdraws such a question, so content still has these.
  const QuestDef& quest = world.quests[world.quests.find(question.quest)];
  const ChoiceDef& choice =
      quest.dialogue[quest.dialogue.find(question.exchange)].choices.at(answer);
  Undertaking undertaking(state, player.id, quest, speaker);
  undertaking.catch_up();
  if (stage_name(undertaking) != question.stage || !can_choose(undertaking, choice))
    return {Refusal::no_question, "the quest has moved on since it was asked"};
  undertaking.apply(choice.upshot);
  converse(undertaking, first_to_suit(undertaking, choice.then));
  return {};
}

}  // namespace yonder::verbs
