// The calls about people's days: their checks, and what is made of the sectors' answers. Walks are
// timed here, since a search for a path is too slow for a sector's lane.
#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "persistence/society_archive.h"
#include "server/admin/live/live_sectors.h"
#include "server/admin/society/calls.h"
#include "sim/inspect/society/days.h"

namespace yonder::admin::society_calls {
namespace {

constexpr int max_person_ids = 1000;
constexpr const char* caveat =
    "This is worked out from today's roles, shifts, locks, tasks, flags and news. It is a "
    "forecast, and no record: what was otherwise earlier, or changes later, is not in it.";

RecordId read_person(std::uint64_t id) {
  const RecordId person = read_id(id);
  if (person.type() != RecordType::person)
    throw cannot(std::to_string(id) + " is no person's id, and only people have schedules");
  return person;
}

void check_time(const auto& request) {
  if (request.time_ms() < 0 || request.time_ms() >= midnight_of(last_day + 1).ms)
    throw invalid("the time must be on a day from 1 to " + std::to_string(last_day));
}

// Times the walks, and drops the lead-in. During a reload a sector may name what `world` lacks.
void finish_day(const World& world, GameTime midnight, inspect::WalkingTimes& walks,
                v1::PersonDay& day) {
  const KindRef kind = world.kinds.find(day.kind());
  auto& spans = *day.mutable_spans();
  PlaceRef last_place;
  GameTime arrives;
  for (v1::DaySpan& span : spans) {
    const PlaceRef place = world.atlas.places.find(span.place());
    if (kind && last_place && place && place != last_place)
      arrives = GameTime{span.from_ms()} + walks.between(last_place, place, kind);
    last_place = place;
    if (span.to_ms() <= midnight.ms) continue;
    span.set_from_ms(std::max(span.from_ms(), midnight.ms));
    span.set_arrives_ms(std::clamp(arrives.ms, span.from_ms(), span.to_ms()));
  }
  spans.erase(spans.begin(), std::ranges::find_if(spans, [&](const v1::DaySpan& span) {
                return span.to_ms() > midnight.ms;
              }));
}

int spans_in(const v1::PersonDay& day) {
  return day.spans_size();
}
int spans_in(const v1::Attendee&) {
  return 1;
}

// A sector's token is the last id that it looked at, so the page is whole only up to the least of
// them.
template <class Response, class Entry>
Response merge_pages(SectorAnswers<Response> found, std::int32_t size,
                     google::protobuf::RepeatedPtrField<Entry>* (Response::*entries)()) {
  constexpr auto all = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t whole_to = all;
  std::map<std::uint64_t, Entry*> by_id;
  for (auto& [sector, answer] : found.answers) {
    if (const std::int64_t last = read_page_token(answer.next_page_token()); last > 0)
      whole_to = std::min(whole_to, static_cast<std::uint64_t>(last));
    for (Entry& entry : *(answer.*entries)()) by_id.emplace(entry.person().id(), &entry);
  }
  Response merged;
  auto& page = *(merged.*entries)();
  for (std::int64_t spans = 0; const auto& [id, entry] : by_id) {
    if (id > whole_to) break;
    if (page.size() == size || spans >= errands_per_page) {
      whole_to = page.rbegin()->person().id();
      break;
    }
    spans += spans_in(*entry);
    page.Add(std::move(*entry));
  }
  if (whole_to != all) merged.set_next_page_token(std::to_string(whole_to));
  for (const std::string& sector : found.absent) merged.add_absent_sectors(sector);
  return merged;
}

void regroup_by_place(const World& world, const v1::GetTimelineRequest& request,
                      v1::GetTimelineResponse& response) {
  std::map<std::string, v1::PlaceDay> places;
  for (const v1::PersonDay& day : response.people()) {
    for (const v1::DaySpan& span : day.spans()) {
      const PlaceRef place = world.atlas.places.find(span.place());
      if (!place || !is_among(world, place, request)) continue;
      v1::PlaceStay& stay = *places[span.place()].add_stays();
      *stay.mutable_person() = day.person();
      *stay.mutable_span() = span;
    }
  }
  response.clear_people();
  for (auto& [name, place] : places) {
    place.set_place(name);
    std::sort(place.mutable_stays()->pointer_begin(), place.mutable_stays()->pointer_end(),
              [](const v1::PlaceStay* a, const v1::PlaceStay* b) {
                return std::pair(a->span().from_ms(), a->person().id()) <
                       std::pair(b->span().from_ms(), b->person().id());
              });
    *response.add_places() = std::move(place);
  }
}

}  // namespace

bool is_among(const World& world, PlaceRef place, const v1::GetTimelineRequest& request) {
  const auto passes = [](const std::string& filter, const auto& definition) {
    return filter.empty() || filter == definition.name;
  };
  const Atlas& atlas = world.atlas;
  return passes(request.place(), atlas.places[place]) &&
         passes(request.map(), atlas.maps[atlas.places[place].map]) &&
         passes(request.sector(), atlas.sectors[world.sector_of(place)]);
}

v1::GetDayResponse get_day(const Office& office, const v1::GetDayRequest& request) {
  check_day(request.day());
  auto response =
      office.sectors.ask_about<v1::GetDayResponse>(read_person(request.person_id()), request);
  const auto world = office.world.get();
  inspect::WalkingTimes walks(*world);
  finish_day(*world, midnight_of(response.day()), walks, *response.mutable_person());
  response.set_caveat(caveat);
  return response;
}

v1::GetTimelineResponse get_timeline(const Office& office, const v1::GetTimelineRequest& request) {
  const auto world = office.world.get();
  check_day(request.day());
  ref_if_given("sector", request.sector(), world->atlas.sectors);
  ref_if_given("map", request.map(), world->atlas.maps);
  ref_if_given("place", request.place(), world->atlas.places);
  ref_if_given("role", request.role(), world->roles);
  ref_if_given("pool", request.pool(), world->pools);
  if (request.person_ids_size() > max_person_ids)
    throw invalid("there may be " + std::to_string(max_person_ids) + " ids at most");
  const std::int32_t size = read_page_size(request.page_size());
  read_page_token(request.page_token());

  // Settled here, so that all sectors mean the same day at midnight.
  const GameTime now = office.database.society->now();
  v1::GetTimelineRequest dated = request;
  if (dated.day() == 0) dated.set_day(day_of(now) + 1);
  auto response = merge_pages(office.sectors.ask_all<v1::GetTimelineResponse>(dated), size,
                              &v1::GetTimelineResponse::mutable_people);
  inspect::WalkingTimes walks(*world);
  for (v1::PersonDay& day : *response.mutable_people())
    finish_day(*world, midnight_of(dated.day()), walks, day);
  if (request.by_place()) regroup_by_place(*world, request, response);
  response.set_day(dated.day());
  response.set_now_ms(now.ms);
  response.set_caveat(caveat);
  return response;
}

v1::ListAttendanceResponse list_attendance(const Office& office,
                                           const v1::ListAttendanceRequest& request) {
  check_name("place", request.place(), office.world.get()->atlas.places.names());
  check_time(request);
  const std::int32_t size = read_page_size(request.page_size());
  read_page_token(request.page_token());
  auto found = office.sectors.ask_all<v1::ListAttendanceResponse>(request);
  std::int64_t time_ms = request.time_ms();
  for (const auto& [sector, answer] : found.answers) time_ms = std::max(time_ms, answer.time_ms());
  auto response =
      merge_pages(std::move(found), size, &v1::ListAttendanceResponse::mutable_attendees);
  response.set_time_ms(time_ms);
  if (request.has_time_ms()) response.set_caveat(caveat);
  return response;
}

v1::ExplainWhereaboutsResponse explain_whereabouts(const Office& office,
                                                   const v1::ExplainWhereaboutsRequest& request) {
  check_time(request);
  auto response = office.sectors.ask_about<v1::ExplainWhereaboutsResponse>(
      read_person(request.person_id()), request);
  if (request.has_time_ms()) response.set_caveat(caveat);
  return response;
}

}  // namespace yonder::admin::society_calls
