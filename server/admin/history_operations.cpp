// The calls that read what has happened: deaths, successions and events.
#include <fmt/format.h>

#include <algorithm>

#include "server/admin/operations.h"
#include "server/rpc/common_types.h"
#include "sim/core/text.h"
#include "sim/society/succession.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

void write(const DeathEntry& death, v1::Death& out) {
  out.set_id(death.id.value);
  out.set_time_ms(death.at.ms);
  out.set_victim_id(death.victim.value);
  out.set_victim_name(death.victim_name);
  out.set_kind(death.kind);
  out.set_killer_id(death.killer.value);
  out.set_killer_name(death.killer_name);
  out.set_cause(death.cause);
  out.set_map(death.map);
  wire::fill(*out.mutable_position(), death.position);
  out.set_place(death.place);
  out.mutable_roles()->Assign(death.roles.begin(), death.roles.end());
  out.set_near(death.near);
}

void write(const SuccessionEntry& succession, v1::Succession& out) {
  out.set_id(succession.id.value);
  out.set_time_ms(succession.at.ms);
  out.set_vacant_since_ms(succession.vacant_since.ms);
  out.set_post_id(succession.post.value);
  out.set_role(succession.role);
  out.mutable_predecessor()->set_id(succession.predecessor.value);
  out.mutable_predecessor()->set_name(succession.predecessor_name);
  out.mutable_successor()->set_id(succession.successor.value);
  out.mutable_successor()->set_name(succession.successor_name);
  out.set_step(succession.step);
}

std::string choice_if_given(std::string_view field, const std::string& text,
                            const std::vector<std::string>& choices) {
  if (!text.empty() && std::ranges::count(choices, text) == 0)
    throw invalid(fmt::format("the {} must be one of {}", field, fmt::join(choices, ", ")));
  return text;
}

DeathFilter filter_of(const v1::ListDeathsRequest& request) {
  DeathFilter filter{.victim = read_id(request.victim_id()),
                     .killer = read_id(request.killer_id()),
                     .sort = sort_named(choice_if_given("sort", request.sort(), sort_names())),
                     .victim_name = text_if_given("victim's name", request.victim_name()),
                     .killer_name = text_if_given("killer's name", request.killer_name()),
                     .kind = text_if_given("kind", request.kind()),
                     .role = text_if_given("role", request.role()),
                     .map = text_if_given("map", request.map()),
                     .place = text_if_given("place", request.place()),
                     .cause = text_if_given("cause", request.cause()),
                     .since = {request.since_ms()}};
  if (request.has_near()) filter.fidelity = request.near() ? Fidelity::near : Fidelity::far;
  if (request.has_before_ms()) filter.before = {request.before_ms()};
  if (filter.before < filter.since) throw invalid("the range of time ends before it begins");
  return filter;
}

auto page_after(RecordId after, const auto& read) {
  try {
    return read();
  } catch (const StoreRefused&) {
    if (!after) throw;
    throw invalid("the page token is not one that an earlier page gave, or its row was pruned");
  }
}

// The ledger may be older than today's content, so a name is wrong only if neither knows it.
void check_names(const World& world, Archive& archive, const DeathFilter& filter) {
  const auto check = [&](std::string_view sort, std::string DeathFilter::* part,
                         const auto& catalog) {
    const std::string& name = filter.*part;
    if (name.empty() || catalog.find(name)) return;
    DeathQuery alone{.limit = 1};
    alone.filter.*part = name;
    if (archive.deaths(alone).total == 0)
      throw invalid(
          fmt::format("there is no {} '{}'{}", sort, name, suggestion(name, catalog.names())));
  };
  check("kind", &DeathFilter::kind, world.kinds);
  check("role", &DeathFilter::role, world.roles);
  check("map", &DeathFilter::map, world.atlas.maps);
  check("place", &DeathFilter::place, world.atlas.places);
}

}  // namespace

v1::ListDeathsResponse list_deaths(const Office& office, const v1::ListDeathsRequest& request) {
  const auto content = office.world.get();
  const World& world = *content;
  Archive& archive = *office.database.archive;
  const DeathQuery query{.filter = filter_of(request),
                         .after = read_page_id(request.page_token(), RecordType::death),
                         .limit = read_page_size(request.page_size())};
  const DeathPage page = page_after(query.after, [&] { return archive.deaths(query); });
  if (page.total == 0) check_names(world, archive, query.filter);
  v1::ListDeathsResponse response;
  response.set_total(page.total);
  for (const DeathEntry& death : page.deaths) write(death, *response.add_deaths());
  if (page.more) response.set_next_page_token(std::to_string(page.deaths.back().id.value));
  return response;
}

v1::ListSuccessionsResponse list_successions(const Office& office,
                                             const v1::ListSuccessionsRequest& request) {
  const auto content = office.world.get();
  const World& world = *content;
  Archive& archive = *office.database.archive;
  std::vector<std::string> steps = step_names();
  steps.emplace_back(society::operator_step);
  const SuccessionQuery query{.role = text_if_given("role", request.role()),
                              .step = choice_if_given("step", request.step(), steps),
                              .person = read_id(request.person_id()),
                              .after = read_page_id(request.page_token(), RecordType::succession),
                              .limit = read_page_size(request.page_size())};
  const SuccessionPage page = page_after(query.after, [&] { return archive.successions(query); });
  if (!query.role.empty() && !world.roles.find(query.role) &&
      archive.successions({.role = query.role, .limit = 1}).total == 0) {
    throw invalid(fmt::format("there is no role '{}'{}", query.role,
                              suggestion(query.role, world.roles.names())));
  }
  v1::ListSuccessionsResponse response;
  response.set_total(page.total);
  for (const SuccessionEntry& entry : page.successions) write(entry, *response.add_successions());
  if (page.more) response.set_next_page_token(std::to_string(page.successions.back().id.value));
  return response;
}

v1::ListEventsResponse list_events(const Office& office, const v1::ListEventsRequest&) {
  const auto content = office.world.get();
  const World& world = *content;
  Archive& archive = *office.database.archive;
  v1::ListEventsResponse response;
  for (const EventEntry& event : archive.events()) {
    // The row of one that content has dropped is kept, and not run.
    if (!world.events.find(event.name)) continue;
    v1::WorldEvent& out = *response.add_events();
    out.set_name(event.name);
    out.set_sector(event.sector);
    out.set_going_on(event.going_on);
    out.set_occurrences(event.occurrences);
    out.set_began_ms(event.began_at.ms);
    out.set_ends_ms(event.ends_at.ms);
    out.set_struck(event.struck);
    if (event.next_try != never) out.set_next_try_ms(event.next_try.ms);
  }
  return response;
}

}  // namespace yonder::admin
