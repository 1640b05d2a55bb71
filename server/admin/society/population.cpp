// Pools and the population, from what is committed.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <span>
#include <vector>

#include "persistence/society_archive.h"
#include "server/admin/society/calls.h"
#include "server/admin/society/name_pages.h"
#include "sim/state/world.h"

namespace yonder::admin::society_calls {
namespace {

constexpr std::size_t max_listed = 50;
constexpr std::int64_t max_steps = 1000;
constexpr int max_causes = 20;
constexpr std::int64_t usual_days = 30;

template <class T>
std::span<const T> head_of(const std::vector<T>& all) {
  return std::span(all).first(std::min(all.size(), max_listed));
}

void write_pool(const World& world, const PoolRecord& pool, std::map<RecordId, std::string>& names,
                v1::PoolSummary* message) {
  message->set_member_count(static_cast<std::int32_t>(pool.members.size()));
  for (const RecordId id : head_of(pool.members)) {
    v1::PoolMember& member = *message->add_members();
    write(id, names[id], member.mutable_person());
    const auto specialist = std::ranges::find(pool.specialists, id, &Specialist::person);
    if (specialist != pool.specialists.end()) member.set_specialisation(specialist->specialisation);
  }
  message->set_refill_ms(ms_or_zero(pool.refill_at));
  message->set_newcomers(pool.newcomers);
  message->set_waiting_count(static_cast<std::int32_t>(pool.vacancies.size()));
  for (const Appointment& vacancy : head_of(pool.vacancies)) {
    v1::WaitingPost& waiting = *message->add_waiting();
    waiting.set_post_id(vacancy.post.value);
    waiting.set_role(world.roles[vacancy.role].name);
  }
  message->set_reservations(static_cast<std::int32_t>(pool.reservations.size()));
}

void write_count(const std::string& name, std::int64_t count, v1::NamedCount* message) {
  message->set_name(name);
  message->set_count(count);
}

void write_step(const PopulationStep& step, v1::PopulationStep* message) {
  message->set_living(step.living);
  message->set_newcomers(step.newcomers);
  message->set_successions(step.successions);
  for (const auto& [cause, count] : step.deaths) {
    message->set_deaths(message->deaths() + count);
    if (message->deaths_by_cause_size() < max_causes)
      write_count(cause, count, message->add_deaths_by_cause());
  }
}

}  // namespace

v1::ListPoolsResponse list_pools(const Office& office, const v1::ListPoolsRequest& request) {
  const auto world = office.world.get();
  ref_if_given("pool", request.pool(), world->pools);
  const SectorRef sector = ref_if_given("sector", request.sector(), world->atlas.sectors);
  const auto is_wanted = [&](const PoolDef& pool) {
    return (request.pool().empty() || pool.name == request.pool()) &&
           (!sector || world->sector_of(pool.entry) == sector);
  };
  v1::ListPoolsResponse response;
  const std::vector<PoolRef> page = page_by_name(world->pools, is_wanted, request, response);
  const std::vector<PoolRecord> records = office.database.society->pools(*world, page);
  std::vector<RecordId> listed;
  for (const PoolRecord& record : records)
    std::ranges::copy(head_of(record.members), std::back_inserter(listed));
  std::map<RecordId, std::string> names = office.database.society->names(listed);
  for (const PoolRef ref : page) {
    const PoolDef& pool = world->pools[ref];
    v1::PoolSummary* message = response.add_pools();
    message->set_pool(pool.name);
    message->set_sector(world->atlas.sectors[world->sector_of(pool.entry)].name);
    message->set_size(pool.size);
    if (const auto record = std::ranges::find(records, ref, &PoolRecord::pool);
        record != records.end())
      write_pool(*world, *record, names, message);
  }
  return response;
}

v1::GetPopulationResponse get_population(const Office& office,
                                         const v1::GetPopulationRequest& request) {
  check_day(request.last_day());
  if (request.days() < 0 || request.step_hours() < 0)
    throw invalid("the number of days and the length of a step cannot be negative");
  const GameTime now = office.database.society->now();
  const std::int64_t today = day_of(now) + 1;
  const std::int64_t last = request.last_day() == 0 ? today : std::min(request.last_day(), today);
  const std::int64_t days = std::min(request.days() == 0 ? usual_days : request.days(), last);
  const GameTime from = midnight_of(last - days + 1);
  const GameSpan step = request.step_hours() == 0 ? game_day : request.step_hours() * game_hour;
  const std::int64_t steps =
      (std::min(now, midnight_of(last + 1) - GameSpan{1}) - from).ms / step.ms + 1;
  if (steps > max_steps)
    throw invalid(fmt::format("that is {} steps, of {} at most; ask for fewer days or longer steps",
                              steps, max_steps));

  const Population population = office.database.society->population(from, step, steps);
  v1::GetPopulationResponse response;
  for (GameTime begins = from; const PopulationStep& one : population.steps) {
    v1::PopulationStep* message = response.add_steps();
    message->set_from_ms(begins.ms);
    write_step(one, message);
    begins = begins + step;
  }
  for (const auto& [name, count] : population.by_sector)
    write_count(name, count, response.add_by_sector());
  for (const auto& [name, count] : population.by_kind)
    write_count(name, count, response.add_by_kind());
  return response;
}

}  // namespace yonder::admin::society_calls
