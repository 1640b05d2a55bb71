#include "formats/world/quests/quest_checks.h"

#include <algorithm>
#include <set>

namespace yonder::formats {
namespace {

bool may_all_stay_dead(const QuestDef& quest, const Whom& whom) {
  return !whom.parts.empty() && std::ranges::all_of(whom.parts, [&](PartRef part) {
    return quest.parts[part].if_dead == PartDef::IfDead::carry_on;
  });
}

bool leads_back_at_once(const QuestDef& quest, StageRef first) {
  StageRef stage = first;
  for (std::uint32_t steps = 0; stage && steps < quest.stages.size(); ++steps) {
    if (std::ranges::any_of(quest.objectives, [&](const ObjectiveDef& it) {
          return it.stage == stage && !it.optional;
        }))
      return false;
    stage = quest.stages[stage].upshot.stage;
    if (stage == first) return true;
  }
  return false;
}

void warn_of_free_errands(const QuestDef& quest, StageRef stage, Value written) {
  for (const ObjectiveDef& objective : quest.objectives) {
    const bool is_errand =
        objective.sort == ObjectiveDef::Sort::bring || objective.sort == ObjectiveDef::Sort::escort;
    if (objective.stage == stage && is_errand && may_all_stay_dead(quest, objective.whom))
      written.warning("with 'if_dead: carry_on', killing them would count as doing " +
                      quote(objective.name));
  }
}

struct Threads {
  std::set<StageRef> stages{{0}};
  std::set<EndingRef> endings;
  std::set<ClueRef> clues;
  std::set<ExchangeRef> exchanges;
  bool begins = false;

  // Says whether it leaves the stage.
  bool follow(const Upshot& upshot) {
    stages.insert(upshot.stage);
    endings.insert(upshot.ending);
    clues.insert(upshot.clues.begin(), upshot.clues.end());
    begins |= upshot.begins;
    return upshot.stage || upshot.ending;
  }

  bool follow(const QuestDef& quest, const std::vector<ExchangeRef>& next,
              std::set<ExchangeRef>& seen) {
    bool leaves = false;
    for (const ExchangeRef ref : next) {
      if (!seen.insert(ref).second) continue;
      exchanges.insert(ref);
      const ExchangeDef& exchange = quest.dialogue[ref];
      leaves |= follow(exchange.upshot);
      leaves |= follow(quest, exchange.then, seen);
      for (const ChoiceDef& choice : exchange.choices) {
        leaves |= follow(choice.upshot);
        leaves |= follow(quest, choice.then, seen);
      }
    }
    return leaves;
  }

  bool follow_openings(const QuestDef& quest, const auto& is_meant) {
    std::vector<ExchangeRef> openings = quest.dialogue.refs();
    std::erase_if(openings, [&](ExchangeRef it) {
      return !quest.dialogue[it].with || !is_meant(quest.dialogue[it]);
    });
    std::set<ExchangeRef> seen;
    return follow(quest, openings, seen);
  }

  // Null when it has a way out that no death can close.
  const char* follow_stage(const QuestDef& quest, StageRef stage) {
    bool leaves = follow(quest.stages[stage].upshot);
    for (const ObjectiveDef& objective : quest.objectives)
      if (objective.stage == stage) leaves |= follow(objective.upshot);
    const auto leaves_by_talk = [&](bool with_mortals) {
      return follow_openings(quest, [&](const ExchangeDef& it) {
        return !it.offer && may_all_stay_dead(quest, *it.with) == with_mortals &&
               (it.stages.empty() || std::ranges::count(it.stages, stage) > 0);
      });
    };
    leaves |= leaves_by_talk(false);
    const bool leaves_by_mortals = leaves_by_talk(true);
    if (leaves)
      return leads_back_at_once(quest, stage)
                 ? "this stage has nothing to do, and leads back to itself"
                 : nullptr;
    return leaves_by_mortals ? "the only way out of this stage is to talk to a part with 'if_dead: "
                               "carry_on', whose death would strand it"
                             : "nothing leads out of this stage: give it, an objective or a choice "
                               "a 'stage' or an 'end'";
  }
};

template <class Definition>
void warn_of_unreached(Value section, const Catalog<Definition>& catalog,
                       const std::set<Ref<Definition>>& reached, const char* complaint) {
  for (const Value entry : section.entries())
    if (!reached.contains(catalog.find(entry.node().key))) entry.warning(complaint);
}

}  // namespace

void warn_of_loose_ends(const QuestDef& quest, Fields& fields) {
  Threads threads;
  const bool is_offered = std::ranges::any_of(quest.dialogue, &ExchangeDef::offer);
  threads.follow_openings(quest, std::mem_fn(&ExchangeDef::offer));
  if (is_offered && !threads.begins)
    fields.optional("dialogue").warning("no offer leads to 'begin: true'");
  for (const Value entry : fields.optional("stages").entries()) {
    const StageRef stage = quest.stages.find(entry.node().key);
    if (const char* complaint = threads.follow_stage(quest, stage)) entry.warning(complaint);
    warn_of_free_errands(quest, stage, entry);
  }
  for (const EndingDef& ending : quest.endings) threads.follow(ending.upshot);
  threads.endings.insert(quest.fails);
  for (const PartDef& part : quest.parts) threads.endings.insert(part.ending);

  warn_of_unreached(fields.optional("stages"), quest.stages, threads.stages,
                    "nothing leads to this stage");
  warn_of_unreached(fields.optional("endings"), quest.endings, threads.endings,
                    "nothing leads to this ending");
  warn_of_unreached(fields.optional("clues"), quest.clues, threads.clues,
                    "nothing gives this clue");
  warn_of_unreached(fields.optional("dialogue"), quest.dialogue, threads.exchanges,
                    "nothing leads to this exchange, and it has no 'with'");
}

}  // namespace yonder::formats
