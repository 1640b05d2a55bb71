// The commands of `yonder ctl` about posts, pools, the population and scenarios' runs.
#include "tools/cli/ctl_society.h"

#include <fmt/format.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/society_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using SocietyStub = v1::SocietyService::Stub;
using std::to_string;

struct SocietyFlags {
  std::string role;
  std::string sector;
  std::string pool;
  std::string scenario;
  std::string line;
  bool vacant = false;
  std::int64_t id = 0;
  std::int64_t day = 0;
  std::int64_t days = 30;
  std::int64_t step_hours = 24;
  Paging paging;
};

Report show_staffing(const Options& options, const SocietyFlags& flags) {
  v1::ListStaffingRequest request;
  request.set_role(plain("--role", flags.role));
  request.set_sector(plain("--sector", flags.sector));
  request.set_vacant_only(flags.vacant);
  flags.paging.fill(request);
  const v1::ListStaffingResponse response = call(options, &SocietyStub::ListStaffing, request);
  Table table{{"ROLE", "TITLE", "SECTOR", "HOLDERS", "VACANCIES", "ON SHIFT", "SUCCESSION"}};
  for (const v1::RoleStaffing& role : response.roles()) {
    table.push_back({role.role(), or_dash(role.title()), or_dash(role.sector()),
                     to_string(role.holders()), to_string(role.vacancies()),
                     role.on_shift() > 0 ? to_string(role.on_shift()) : "all",
                     or_dash(fmt::to_string(fmt::join(role.succession(), ", ")))});
  }
  return {json_of(response), {table, next_page_line(response.next_page_token())}};
}

Report show_posts(const Options& options, const SocietyFlags& flags) {
  v1::ListPostsRequest request;
  request.set_role(plain("--role", flags.role));
  request.set_sector(plain("--sector", flags.sector));
  request.set_vacant_only(flags.vacant);
  request.set_person_id(flags.id);
  request.set_day(flags.day);
  flags.paging.fill(request);
  const v1::ListPostsResponse response = call(options, &SocietyStub::ListPosts, request);
  Table table{{"POST", "ROLE", "WORKPLACE", "HOLDER", "HOLDER'S ID",
               fmt::format("SHIFTS FROM DAY {}", response.day()), "VACANT SINCE", "ON THE WAY"}};
  for (const v1::PostSummary& post : response.posts()) {
    std::string rota;
    for (const bool is_on : post.rota()) rota += is_on ? 'X' : '.';
    table.push_back({id_text(post.id()), post.role(), or_dash(post.workplace()),
                     or_dash(post.holder().name()), id_text(post.holder().id()), or_dash(rota),
                     time_or_dash(post.vacant_since_ms()), or_dash(post.successor().name())});
  }
  return {json_of(response), {table, next_page_line(response.next_page_token())}};
}

Report why_empty(const Options& options, const SocietyFlags& flags) {
  if (flags.role.empty() == (flags.id == 0)) throw UsageError("give either a role or --post");
  v1::ExplainVacancyRequest request;
  request.set_role(plain("the role", flags.role));
  request.set_post_id(flags.id);
  const v1::ExplainVacancyResponse response = call(options, &SocietyStub::ExplainVacancy, request);
  Report report{json_of(response)};
  if (response.posts().empty())
    report.parts.emplace_back("No post of '" + flags.role + "' is vacant.");
  for (const v1::VacancyStory& story : response.posts()) {
    report.parts.emplace_back(
        fmt::format("Post {} of '{}':", story.post().id(), story.post().role()));
    for (const std::string& sentence : story.sentences())
      report.parts.emplace_back("  " + sentence);
  }
  return report;
}

Report show_pools(const Options& options, const SocietyFlags& flags) {
  v1::ListPoolsRequest request;
  request.set_pool(plain("--pool", flags.pool));
  request.set_sector(plain("--sector", flags.sector));
  flags.paging.fill(request);
  const v1::ListPoolsResponse response = call(options, &SocietyStub::ListPools, request);
  Table pools{
      {"POOL", "SECTOR", "SIZE", "MEMBERS", "NEXT NEWCOMER", "VACANCIES WAITING", "KEPT BACK"}};
  Table members{{"MEMBER", "ID", "SPECIALISATION"}};
  for (const v1::PoolSummary& pool : response.pools()) {
    pools.push_back({pool.pool(), pool.sector(), to_string(pool.size()),
                     to_string(pool.member_count()), time_or_dash(pool.refill_ms()),
                     to_string(pool.waiting_count()), to_string(pool.reservations())});
    for (const v1::PoolMember& one : pool.members())
      members.push_back(
          {one.person().name(), id_text(one.person().id()), or_dash(one.specialisation())});
  }
  if (!flags.pool.empty()) return {json_of(response), {pools, members}};
  return {json_of(response), {pools, next_page_line(response.next_page_token())}};
}

Report show_population(const Options& options, const SocietyFlags& flags) {
  v1::GetPopulationRequest request;
  request.set_last_day(flags.day);
  request.set_days(flags.days);
  request.set_step_hours(static_cast<std::int32_t>(flags.step_hours));
  const v1::GetPopulationResponse response = call(options, &SocietyStub::GetPopulation, request);
  Table table{{"FROM", "LIVING", "NEWCOMERS", "SUCCESSIONS", "DEATHS", "CAUSES"}};
  for (const v1::PopulationStep& step : response.steps()) {
    std::string causes;
    for (const v1::NamedCount& cause : step.deaths_by_cause())
      causes += fmt::format("{}{} {}", causes.empty() ? "" : ", ", cause.count(), cause.name());
    table.push_back({calendar_text(step.from_ms()), to_string(step.living()),
                     to_string(step.newcomers()), to_string(step.successions()),
                     to_string(step.deaths()), or_dash(causes)});
  }
  return {json_of(response), {table}};
}

Cells carrier_cells(const v1::ScenarioRuns& runs, const v1::ScenarioCarrier& carrier) {
  std::string doing;
  for (const v1::ScenarioWait& wait : carrier.waits())
    doing +=
        (wait.timer().empty() ? "waits for " + wait.waits_for() : "timer " + wait.timer()) + "; ";
  for (const v1::Somebody& subject : carrier.holds())
    doing += "holds the claim on " + subject.name() + "; ";
  return {carrier.who().name(), id_text(carrier.who().id()), runs.sector(), carrier.phase(),
          or_dash(doing.substr(0, doing.rfind("; ")))};
}

Report show_runs(const Options& options, const SocietyFlags& flags) {
  v1::ListScenarioRunsRequest request;
  request.set_scenario(plain("--scenario", flags.scenario));
  request.set_sector(plain("--sector", flags.sector));
  const v1::ListScenarioRunsResponse response =
      call(options, &SocietyStub::ListScenarioRuns, request);
  Table table{{"SCENARIO", "SECTOR", "LIMITS", "TURNS LEFT", "NEXT TURN", "COOLING", "RUNNING",
               "CARRIERS"}};
  Table carriers{{"CARRIER", "ID", "SECTOR", "PHASE", "DOING"}};
  Table turns{{"TIME", "SECTOR", "TURN"}};
  for (const v1::ScenarioRuns& runs : response.scenarios()) {
    table.push_back(
        {runs.scenario(), runs.sector(), runs.overridden() ? "operator's" : "content's",
         runs.turns_left() < 0 ? "any" : fmt::format("{} of {}", runs.turns_left(), runs.burst()),
         time_or_dash(runs.next_turn_ms()), to_string(runs.cooling()),
         to_string(runs.running()) +
             (runs.concurrent() > 0 ? " of " + to_string(runs.concurrent()) : ""),
         to_string(runs.carrier_count())});
    for (const v1::ScenarioCarrier& carrier : runs.carriers())
      carriers.push_back(carrier_cells(runs, carrier));
    for (const v1::ScenarioRuling& turn : runs.recent_turns())
      turns.push_back({calendar_text(turn.time_ms()), turn.sector(), turn.sentence()});
  }
  if (flags.scenario.empty()) return {json_of(response), {table, absent_line(response)}};
  return {json_of(response), {table, carriers, turns, absent_line(response)}};
}

Report why_suppressed(const Options& options, const SocietyFlags& flags) {
  v1::ExplainSuppressionRequest request;
  request.set_scenario(plain("--scenario", flags.scenario));
  request.set_speaker_id(flags.id);
  request.set_line(plain("--line", flags.line));
  request.set_sector(plain("--sector", flags.sector));
  request.set_limit(static_cast<std::int32_t>(flags.paging.limit));
  const v1::ExplainSuppressionResponse response =
      call(options, &SocietyStub::ExplainSuppression, request);
  Table table{{"TIME", "SECTOR", "RULE", "WHY"}};
  for (const v1::ScenarioRuling& ruling : response.rulings())
    table.push_back(
        {calendar_text(ruling.time_ms()), ruling.sector(), ruling.what(), ruling.sentence()});
  return {json_of(response), {table, absent_line(response)}};
}

}  // namespace

void add_society_commands(Commands& commands) {
  Family<SocietyFlags> family(commands);
  SocietyFlags& flags = family.flags();
  const auto by_sector = [&](CommandLine line) {
    return line.text("--sector", flags.sector, "Only this sector's");
  };
  const auto by_role = [&](CommandLine line) {
    return add_paging_flags(by_sector(line), flags.paging)
        .text("--role", flags.role, "Only this role")
        .flag("--vacant", flags.vacant, "Only vacancies");
  };
  const auto by_scenario = [&](CommandLine line) {
    return by_sector(line).text("--scenario", flags.scenario, "Only this scenario");
  };
  by_role(family.add("staffing", "List roles, with their numbers of holders and vacancies",
                     show_staffing));
  add_day_flag(
      by_role(family.add("posts", "List posts, with their holders and shifts", show_posts)),
      flags.day)
      .number("--person", flags.id, 0, largest_id,
              "Only those that they hold, or are on the way to");
  family.add("why-empty", "Say why posts are vacant", why_empty)
      .text("role", flags.role, "For all of its vacancies")
      .number("--post", flags.id, 0, largest_id, "For this post, in place of a role");
  add_paging_flags(by_sector(family.add("pools", "List pools of wanderers", show_pools)),
                   flags.paging)
      .text("--pool", flags.pool, "Only this pool, with its members");
  add_day_flag(family.add("population", "Show the number of people, up to a day", show_population),
               flags.day)
      .number("--days", flags.days, 1, 1'000'000, "How far back")
      .number("--step-hours", flags.step_hours, 1, 1'000'000, "Game hours to a row");
  by_scenario(family.add("runs", "Show scenarios' limits, carriers and latest turns", show_runs));
  by_scenario(
      family.add("why-suppressed", "Say what was lately held back, and why", why_suppressed))
      .number("--speaker", flags.id, 0, largest_id, "Only this carrier or speaker")
      .text("--line", flags.line, "Only this line, and scenarios that name it")
      .number("--limit", flags.paging.limit, 1, 1000, "The most to show");
}

}  // namespace yonder::cli::ctl
