#include "sim/sector/adoption/adoption.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/far/fights.h"
#include "sim/sector/adoption/handover.h"
#include "sim/sector/loading.h"
#include "sim/verbs/speaking.h"
#include "sim/verbs/trading.h"

namespace yonder::adoption {
namespace {

// Only what scenarios have yet to hear of outlasts a tick, but the next one clears the rest.
void carry_events(Handover& handover) {
  Events& events = handover.next.events = std::move(handover.old.events);
  events.clear();
  handover.names.translate(events);
}

// Its variant is known by its position, and another might give a secret away.
bool can_be_put_again(const Question& question, const LineDef& was, const LineDef& line) {
  const auto has_all = [](const LineParameters& values, const std::vector<std::string>& names) {
    return std::ranges::all_of(names, [&](const auto& name) { return values.contains(name); });
  };
  // A quest's choices and parameters go by position too.
  if (!question.quest.empty()) return false;
  return !line.answers.empty() && line.variants.size() == was.variants.size() &&
         has_all(question.parameters, line.parameters) &&
         has_all(question.asked.parameters, line.variants[question.asked.variant].parameters);
}

void carry_questions(Handover& handover) {
  SectorState& next = handover.next;
  next.questions = std::move(handover.old.questions);
  std::vector<std::int64_t> unfit;
  for (Question& question : next.questions.all) {
    HeardLine& asked = question.asked;
    const LineDef& was = handover.old.now.world.lines[asked.line];
    const Catalog<LineDef>& lines = next.now.world.lines;
    if (handover.names.translate(question) && can_be_put_again(question, was, lines[asked.line]))
      asked.text = lines[asked.line].variants[asked.variant].wording.fill_in({}, asked.parameters);
    else
      unfit.push_back(question.number());
  }
  for (const std::int64_t number : unfit) {
    verbs::withdraw(next, number);
    next.events.replied.push_back({number, ""});
  }
}

// Prices may have changed, and gateways have forgotten what is open, so all of it is told again.
void carry_dealings(Handover& handover) {
  Dealings& dealings = handover.next.dealings = std::move(handover.old.dealings);
  handover.names.translate(dealings);
  for (Viewing& viewing : dealings.viewings) viewing.told = 0;
  verbs::restate_trades(handover.next);
}

}  // namespace

// Waiting commands and mail are left behind, since gateways and the database offer them again.
void take_over(SectorState& old, SectorState& next, std::vector<Record> records) {
  Handover handover{old, next};
  carry_events(handover);
  // As bodies they keep their wounds and their grudges.
  far::wake_all_fights(old);
  prepare_records(handover, records);
  load(next, std::move(records),
       [&](std::span<const RecordId> people) { keep_spots(handover, people); });
  rescale_health(handover);

  next.random = old.random;
  next.kept_awake = std::move(old.kept_awake);
  next.battlefield = std::move(old.battlefield);
  handover.names.translate(next.battlefield);
  carry_cells(handover);
  carry_teamwork(handover);
  carry_bodies(handover);
  carry_questions(handover);
  carry_dealings(handover);

  for (const auto& [sort, name] : handover.names.lost())
    next.reports.push_back(
        fmt::format("{} '{}' has left the content, and what was using it has ended", sort, name));
}

}  // namespace yonder::adoption
