// A sector's share of the calls about people's days.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "server/admin/society/calls.h"
#include "server/shard/visit.h"
#include "sim/far/errands.h"
#include "sim/inspect/society/days.h"
#include "sim/inspect/society/why_here.h"
#include "sim/society/roles.h"
#include "sim/society/secrets.h"

namespace yonder::admin::society_calls {
namespace {

// Each of these enums lists the same values as its message's, which begin at 1.
static_assert(static_cast<int>(Cause::home) + 1 == v1::ERRAND_CAUSE_HOME);
static_assert(static_cast<int>(society::Verdict::overridden) + 1 == v1::ROW_VERDICT_OVERRIDDEN);
static_assert(static_cast<int>(inspect::Hindrance::no_way) == v1::HINDRANCE_NO_WAY);

GameTime present_of(Visit& visit) {
  return inspect::present_in(visit.sector().state(), visit.calendar_time());
}

const PersonRecord& living_person(const SectorState& state, std::uint64_t id) {
  const auto* person = state.records.find<PersonRecord>({id});
  if (!person) throw not_found(fmt::format("there is no person {}", id));
  if (!person->health.alive()) throw cannot(person->name + " is dead");
  return *person;
}

void write_span(const World& world, const PersonRecord& person, const Errand& errand,
                v1::DaySpan* span) {
  span->set_from_ms(errand.start.ms);
  span->set_to_ms(ms_or_zero(errand.end));
  span->set_place(world.atlas.places[errand.place].name);
  span->set_sector(world.atlas.sectors[world.sector_of(errand.place)].name);
  if (errand.activity) span->set_activity(world.activities[errand.activity].name);
  span->set_cause(static_cast<v1::ErrandCause>(static_cast<int>(errand.cause) + 1));
  if (errand.role) span->set_role(world.roles[errand.role].name);
  span->set_task(inspect::task_of(world, person, errand));
  if (!errand.entry) return;
  span->set_file(errand.entry->file);
  span->set_line(errand.entry->line);
}

inspect::Errands errands_on(const SectorState& state, const PersonRecord& person,
                            std::int64_t day) {
  return inspect::errands_between(state, person, std::max(midnight_of(day) - lead_in, GameTime{}),
                                  midnight_of(day + 1));
}

void write_day(Visit& visit, const PersonRecord& person, const std::vector<Errand>& errands,
               v1::PersonDay* day) {
  const World& world = visit.sector().state().now.world;
  write(person.id, person.name, day->mutable_person());
  day->set_kind(world.kinds[person.kind].name);
  for (const Appointment& held : person.appointments)
    if (held.arrived) day->add_roles(world.roles[held.role].name);
  day->set_title(society::title_of(world, person));
  day->set_sector(visit.lease().sector);
  for (const Errand& errand : errands) write_span(world, person, errand, day->add_spans());
}

bool is_wanted(const World& world, const v1::GetTimelineRequest& request,
               const PersonRecord& person) {
  return (request.role().empty() || society::holds(person, world.roles.find(request.role()))) &&
         (request.pool().empty() ||
          (person.pool && world.pools[person.pool].name == request.pool()));
}

v1::Attendance attendance_of(const inspect::Presence& presence) {
  using enum inspect::Presence::Stage;
  if (presence.stage == there) return v1::ATTENDANCE_THERE;
  return presence.stage == on_the_way ? v1::ATTENDANCE_ON_THE_WAY : v1::ATTENDANCE_KEPT_AWAY;
}

void write_row(const World& world, const inspect::ExplainedRow& row, v1::WeighedRow* message) {
  const ScheduleEntry& entry = *row.entry;
  message->set_file(entry.file);
  message->set_line(entry.line);
  if (row.role) message->set_role(world.roles[row.role].name);
  message->set_priority(entry.priority);
  message->set_from_ms(row.begins.ms);
  message->set_to_ms((row.begins + entry.length).ms);
  message->set_place(inspect::written_place(world, entry));
  message->set_verdict(static_cast<v1::RowVerdict>(static_cast<int>(row.verdict) + 1));
  if (entry.when) message->set_condition(entry.when->text);
  for (const auto& [term, value] : row.readings) {
    v1::ConditionReading& reading = *message->add_readings();
    reading.set_term(term);
    reading.set_value(value);
  }
  message->set_sentence(row.sentence);
}

// `look` says what a person cost, and may add them to `page`.
std::string fill_page(const SectorState& state, const auto& request, const auto& page, auto look) {
  const std::int32_t size = read_page_size(request.page_size());
  const RecordId after{static_cast<std::uint64_t>(read_page_token(request.page_token()))};
  const RecordId last =
      inspect::scan_people(state, after, errands_per_page, [&](const PersonRecord& person) {
        const std::int64_t cost = look(person);
        // One more than a page, so that the last page is known for what it is.
        return page.size() > size ? errands_per_page : cost;
      });
  return last ? std::to_string(last.value) : "";
}

}  // namespace

v1::GetDayResponse day_here(Visit& visit, const v1::GetDayRequest& request) {
  const SectorState& state = visit.sector().state();
  const PersonRecord& person = living_person(state, request.person_id());
  v1::GetDayResponse response;
  response.set_now_ms(present_of(visit).ms);
  response.set_day(request.day() > 0 ? request.day() : day_of(present_of(visit)) + 1);
  write_day(visit, person, errands_on(state, person, response.day()).all,
            response.mutable_person());
  return response;
}

v1::GetTimelineResponse timeline_here(Visit& visit, const v1::GetTimelineRequest& request) {
  const SectorState& state = visit.sector().state();
  const World& world = state.now.world;
  const std::set<std::uint64_t> ids(request.person_ids().begin(), request.person_ids().end());
  const auto matches = [&](const Errand& errand) {
    return errand.end > midnight_of(request.day()) && is_among(world, errand.place, request);
  };
  v1::GetTimelineResponse response;
  const auto look = [&](const PersonRecord& person) -> std::int64_t {
    if (!is_wanted(world, request, person) || !(ids.empty() || ids.contains(person.id.value)))
      return 0;
    const auto [errands, cost] = errands_on(state, person, request.day());
    if (std::ranges::any_of(errands, matches))
      write_day(visit, person, errands, response.add_people());
    return cost;
  };
  response.set_next_page_token(fill_page(state, request, response.people(), look));
  return response;
}

v1::ListAttendanceResponse attendance_here(Visit& visit, const v1::ListAttendanceRequest& request) {
  const SectorState& state = visit.sector().state();
  const World& world = state.now.world;
  const PlaceRef place = world.atlas.places.find(request.place());
  const GameTime time = request.has_time_ms() ? GameTime{request.time_ms()} : present_of(visit);
  v1::ListAttendanceResponse response;
  response.set_time_ms(time.ms);
  if (!place) return response;
  const auto add = [&](const PersonRecord& person, const Errand& errand,
                       v1::Attendance attendance) {
    v1::Attendee& attendee = *response.add_attendees();
    write(person.id, person.name, attendee.mutable_person());
    attendee.set_attendance(attendance);
    write_span(world, person, errand, attendee.mutable_span());
    attendee.set_sector(visit.lease().sector);
  };
  const auto look = [&](const PersonRecord& person) -> std::int64_t {
    if (request.has_time_ms()) {
      if (const Errand errand = far::errand_of(state, person, time); errand.place == place)
        add(person, errand, v1::ATTENDANCE_DUE);
    } else if (const auto presence = inspect::presence_of(state, person, time);
               presence.errand.place == place) {
      add(person, presence.errand, attendance_of(presence));
    } else if (inspect::is_inside(world.atlas.places[place], presence.location)) {
      add(person, presence.errand, v1::ATTENDANCE_PASSING);
    }
    return 1;
  };
  response.set_next_page_token(fill_page(state, request, response.attendees(), look));
  return response;
}

v1::ExplainWhereaboutsResponse whereabouts_here(Visit& visit,
                                                const v1::ExplainWhereaboutsRequest& request) {
  const SectorState& state = visit.sector().state();
  const PersonRecord& person = living_person(state, request.person_id());
  const GameTime time = request.has_time_ms() ? GameTime{request.time_ms()} : present_of(visit);
  const inspect::WhyHere why = inspect::why_due(state, person, time);
  v1::ExplainWhereaboutsResponse response;
  write(person.id, person.name, response.mutable_person());
  response.set_time_ms(time.ms);
  for (const std::string& sentence : why.sentences) response.add_sentences(sentence);
  write_span(state.now.world, person, why.errand, response.mutable_span());
  for (const inspect::ExplainedRow& row : why.rows)
    write_row(state.now.world, row, response.add_rows());
  response.set_attendance(v1::ATTENDANCE_DUE);
  if (request.has_time_ms()) return response;

  const inspect::Presence presence = inspect::presence_of(state, person, time);
  response.set_attendance(attendance_of(presence));
  response.set_hindrance(static_cast<v1::Hindrance>(presence.hindrance));
  response.add_sentences(inspect::describe(state, person, presence));
  return response;
}

}  // namespace yonder::admin::society_calls
