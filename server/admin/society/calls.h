// SocietyService's calls. One that takes a Visit is a sector's share of the call of the same
// request.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/admin/checks.h"
#include "server/admin/office.h"
#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "yonder/v1/society_days.pb.h"
#include "yonder/v1/society_posts.pb.h"
#include "yonder/v1/society_scenarios.pb.h"

namespace yonder {
class Visit;
}

namespace yonder::admin::society_calls {

constexpr std::int64_t last_day = 1'000'000;
// A sector's days begin this much early, so that a walk across midnight can be timed.
constexpr GameSpan lead_in = 6 * game_hour;
// How often a sector asks the planner for one page, and how many spans a page may have, give or
// take a person.
constexpr std::int64_t errands_per_page = 20'000;

v1::GetDayResponse get_day(const Office& office, const v1::GetDayRequest& request);
v1::GetDayResponse day_here(Visit& visit, const v1::GetDayRequest& request);
v1::GetTimelineResponse get_timeline(const Office& office, const v1::GetTimelineRequest& request);
v1::GetTimelineResponse timeline_here(Visit& visit, const v1::GetTimelineRequest& request);
v1::ListAttendanceResponse list_attendance(const Office& office,
                                           const v1::ListAttendanceRequest& request);
v1::ListAttendanceResponse attendance_here(Visit& visit, const v1::ListAttendanceRequest& request);
v1::ExplainWhereaboutsResponse explain_whereabouts(const Office& office,
                                                   const v1::ExplainWhereaboutsRequest& request);
v1::ExplainWhereaboutsResponse whereabouts_here(Visit& visit,
                                                const v1::ExplainWhereaboutsRequest& request);

v1::ListStaffingResponse list_staffing(const Office& office,
                                       const v1::ListStaffingRequest& request);
v1::ListPostsResponse list_posts(const Office& office, const v1::ListPostsRequest& request);
v1::ExplainVacancyResponse explain_vacancy(const Office& office,
                                           const v1::ExplainVacancyRequest& request);
v1::ListPoolsResponse list_pools(const Office& office, const v1::ListPoolsRequest& request);
v1::GetPopulationResponse get_population(const Office& office,
                                         const v1::GetPopulationRequest& request);

v1::ListScenarioRunsResponse list_runs(const Office& office,
                                       const v1::ListScenarioRunsRequest& request);
v1::ListScenarioRunsResponse runs_here(Visit& visit, const v1::ListScenarioRunsRequest& request);
v1::ExplainSuppressionResponse explain_suppression(const Office& office,
                                                   const v1::ExplainSuppressionRequest& request);
v1::ExplainSuppressionResponse suppressions_here(Visit& visit,
                                                 const v1::ExplainSuppressionRequest& request);

// Whether it passes the filters of sector, map and place.
bool is_among(const World& world, PlaceRef place, const v1::GetTimelineRequest& request);

inline void check_day(std::int64_t day) {
  if (day < 0 || day > last_day)
    throw invalid("the day must be from 1 to " + std::to_string(last_day) + ", or 0 for today");
}

// Days count from 1 here, as operators count them.
inline GameTime midnight_of(std::int64_t day) {
  return GameTime{} + (day - 1) * game_day;
}

inline std::int64_t ms_or_zero(GameTime time) {
  return time == never ? 0 : time.ms;
}

inline void write(RecordId id, std::string_view name, v1::Somebody* somebody) {
  somebody->set_id(id.value);
  somebody->set_name(std::string(name));
}

}  // namespace yonder::admin::society_calls
