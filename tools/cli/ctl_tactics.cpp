// The commands of `yonder ctl` that ask about senses, selectors, points, squads and directors.
#include "tools/cli/ctl_families.h"
#include "tools/cli/ctl_inspect.h"

namespace yonder::cli::ctl {
namespace {

using std::to_string;

struct TacticsFlags {
  std::int64_t id = 0;
  std::string selector;
  std::string query;
  std::int64_t rows = 12;
  std::string sector;
};

std::string percent_text(float share) {
  return fmt::format("{:.0f}%", share * 100);
}

Cells remembered_cells(const v1::RememberedBody& it) {
  const char* const otherwise = it.searched() ? "searched for" : "out of sight";
  return {it.who().name(),
          it.enemy() ? "enemy" : "ally",
          point_text(it.position()),
          it.sense(),
          ticks_text(it.age_ticks()),
          ticks_text(it.ticks_left()),
          it.in_sight() ? "in sight" : otherwise};
}

Report why_sense(const Options& options, const TacticsFlags& flags) {
  v1::ExplainSensesRequest request;
  request.set_entity_id(flags.id);
  const v1::ExplainSensesResponse why = call(options, &Inspector::ExplainSenses, request);
  Report report{json_of(why), {why.gaze().summary()}};
  add_table(report, {"WHO", "DISTANCE", "SIGHT", "HEARING", "WHY"}, why.around(),
            [](const v1::SensedBody& it) {
              const bool listens = it.hearing() != v1::HEARING_VERDICT_NOT_LISTENING &&
                                   it.hearing() != v1::HEARING_VERDICT_OF_NO_CONCERN;
              return Cells{it.who().name(), fmt::format("{:.1f} m", it.distance_m()),
                           word_for(it.sight()), word_for(it.hearing()),
                           it.sight_reason() + (listens ? "; " + it.hearing_reason() : "")};
            });
  if (why.around_total() > why.around_size())
    report.parts.emplace_back(
        fmt::format("{} more are around it.", why.around_total() - why.around_size()));
  add_table(report, {"REMEMBERS", "IS", "AT", "BY", "AGE", "FADES IN", "NOW"}, why.memory(),
            remembered_cells);
  if (why.has_lead())
    report.parts.emplace_back(fmt::format("Its lead is {} at {}, by {}.", why.lead().who().name(),
                                          point_text(why.lead().position()), why.lead().sense()));
  report.parts.emplace_back(
      fmt::format("Where it stands, the side {} has danger {}, friends {:.2f} and enemies {:.2f}.",
                  why.side(), percent_text(why.influence().danger()), why.influence().friends(),
                  why.influence().enemies()));
  report.parts.emplace_back(why.body().summary());
  return report;
}

void add_ranking(Report& report, const std::string& title, const v1::Ranking& ranking,
                 std::int64_t rows) {
  report.parts.emplace_back(fmt::format("{} {} {} (tick {}): {}", title,
                                        ranking.of_points() ? "point query" : "selector",
                                        ranking.name(), ranking.tick(), ranking.summary()));
  Cells headings{ranking.of_points() ? "POINT" : "WHO", "SCORE"};
  headings.insert(headings.end(), ranking.term_names().begin(), ranking.term_names().end());
  headings.insert(headings.end(), {"VERDICT", "WHY"});
  const auto& all = ranking.candidates();
  const std::vector best(all.begin(), all.begin() + std::min<std::int64_t>(rows, all.size()));
  add_table(report, std::move(headings), best, [&](const v1::RankedCandidate& it) {
    Cells cells{it.has_who() ? it.who().name() : point_text(it.point()),
                it.terms().empty() ? "-" : fmt::format("{:.2f}", it.score())};
    for (const float term : it.terms()) cells.push_back(fmt::format("{:.2f}", term));
    cells.resize(2 + ranking.term_names_size(), "-");
    cells.insert(cells.end(), {word_for(it.verdict()), it.reason()});
    return cells;
  });
  if (all.size() > rows)
    report.parts.emplace_back(fmt::format("{} more; --rows shows them.", all.size() - rows));
}

Report why_choice(const Options& options, const TacticsFlags& flags) {
  if (!flags.selector.empty() && !flags.query.empty())
    throw UsageError("give --selector or --query, not both");
  v1::ExplainChoicesRequest request;
  request.set_entity_id(flags.id);
  if (!flags.selector.empty()) request.set_selector(plain("--selector", flags.selector));
  if (!flags.query.empty()) request.set_point_query(plain("--query", flags.query));
  const v1::ExplainChoicesResponse why = call(options, &Inspector::ExplainChoices, request);
  Report report{json_of(why)};
  if (why.has_now()) add_ranking(report, "Now, the", why.now(), flags.rows);
  for (const v1::Ranking& ranking : why.latest())
    add_ranking(report, "Its last run of the", ranking, flags.rows);
  if (why.latest().empty())
    report.parts.emplace_back("It has run no selector or point query since its trace began.");
  if (why.has_reservation())
    report.parts.emplace_back(fmt::format("It has reserved {:g} m around {}.",
                                          why.reservation().radius_m(),
                                          point_text(why.reservation().point())));
  return report;
}

Report why_squad(const Options& options, const TacticsFlags& flags) {
  v1::ExplainSquadRequest request;
  request.set_entity_id(flags.id);
  const v1::ExplainSquadResponse why = call(options, &Inspector::ExplainSquad, request);
  Report report{json_of(why), {why.summary()}};
  if (why.squad().empty()) return report;
  add_table(report, {"MEMBER", "ID", "ROLE", "HEALTH", "STATION", "TARGET", "TURN", "WHY"},
            why.members(), [&](const v1::SquadMemberView& it) {
              return Cells{it.who().name() + (it.who().id() == why.leader().id() ? " (leads)" : ""),
                           id_text(it.who().id()),
                           or_dash(it.role()),
                           percent_text(it.health()),
                           point_text(it.station()),
                           or_dash(it.target().name()),
                           word_for(it.turn()),
                           it.turn_reason()};
            });
  report.parts.emplace_back(
      fmt::format("graph {}; active: {}", why.brain().graph(), list_text(why.brain().active())));
  add_table(report, {"TICK", "STATUS", "NODE"}, why.brain().nodes(), [](const v1::NodeRun& it) {
    return Cells{to_string(it.tick()), word_for(it.status()), it.path()};
  });
  add_values(report, "VARIABLE", why.brain().blackboard());
  return report;
}

Report why_director(const Options& options, const TacticsFlags& flags) {
  v1::ExplainDirectorRequest request;
  request.set_sector(plain("the sector", flags.sector));
  const v1::ExplainDirectorResponse why = call(options, &Inspector::ExplainDirector, request);
  Report report{json_of(why),
                {fmt::format("{}, at tick {}: {}", why.sector(), why.tick(), why.summary())}};
  add_table(report, {"PLAYER", "STRESS", "PACED"}, why.players(), [](const v1::PlayerStress& it) {
    return Cells{it.who().name(), percent_text(it.stress()), it.paced() ? "yes" : "no"};
  });
  add_table(report, {"BROUGHT", "ID"}, why.brought(),
            [](const v1::EntityLabel& it) { return Cells{it.name(), id_text(it.id())}; });
  add_table(report, {"COMPANION", "PATRON", "ORDERS", "NOW"}, why.companions(),
            [](const v1::CompanionView& it) {
              std::string orders;
              for (const v1::WaitingOrderView& order : it.orders())
                orders += (orders.empty() ? "" : ", ") + order.text();
              return Cells{
                  it.who().name(),
                  it.patron().name().empty() ? id_text(it.patron().id()) : it.patron().name(),
                  or_dash(orders), it.summary()};
            });
  add_table(report, {"NEWS", "TOLD FROM", "UNTIL", "TO"}, why.news(),
            [](const v1::BulletinView& it) {
              return Cells{it.name(), calendar_text(it.arrives_ms()), calendar_text(it.ends_ms()),
                           it.audience().empty() ? "everybody" : list_text(it.audience())};
            });
  add_table(report, {"TICK", "DECISION"}, why.decisions(),
            [](const v1::DirectorDecision& it) { return Cells{to_string(it.tick()), it.text()}; });
  return report;
}

}  // namespace

void add_tactics_commands(Commands& commands) {
  Family<TacticsFlags> family(commands);
  TacticsFlags& flags = family.flags();
  const auto of_body = [&](CommandLine line) {
    return line.number("id", flags.id, 1, largest_id, "A person, a monster or a minion",
                       Need::required);
  };
  of_body(family.add("why-sense", "Say whom a body notices, and what it remembers", why_sense));
  of_body(family.add("why-choice", "Say how selectors and point queries ranked", why_choice))
      .text("--selector", flags.selector, "Run this selector now, on a copy")
      .text("--query", flags.query, "Run this point query now, on a copy")
      .number("--rows", flags.rows, 0, 1000, "How many candidates of each to print");
  of_body(family.add("why-squad", "Show a member's squad: roles, targets and turns", why_squad));
  family.add("why-director", "Show a sector's pacing, companions and news", why_director)
      .text("sector", flags.sector, "Its name", Need::required);
}

}  // namespace yonder::cli::ctl
