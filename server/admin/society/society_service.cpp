#include "server/admin/society/society_service.h"

#include "server/admin/desk.h"
#include "server/admin/live/questions.h"
#include "server/admin/society/calls.h"
#include "yonder/v1/society_service.grpc.pb.h"

namespace yonder::admin {
namespace {

using namespace society_calls;

class SocietyService final : public v1::SocietyService::CallbackService {
 public:
  explicit SocietyService(Desk& desk) : desk_(desk) {}

  Reactor* GetDay(Context*, const v1::GetDayRequest* request,
                  v1::GetDayResponse* response) override {
    return desk_.answer(*request, response, get_day);
  }
  Reactor* GetTimeline(Context*, const v1::GetTimelineRequest* request,
                       v1::GetTimelineResponse* response) override {
    return desk_.answer_slowly(*request, response, get_timeline);
  }
  Reactor* ListAttendance(Context*, const v1::ListAttendanceRequest* request,
                          v1::ListAttendanceResponse* response) override {
    return desk_.answer(*request, response, list_attendance);
  }
  Reactor* ExplainWhereabouts(Context*, const v1::ExplainWhereaboutsRequest* request,
                              v1::ExplainWhereaboutsResponse* response) override {
    return desk_.answer(*request, response, explain_whereabouts);
  }
  Reactor* ListStaffing(Context*, const v1::ListStaffingRequest* request,
                        v1::ListStaffingResponse* response) override {
    return desk_.answer_slowly(*request, response, list_staffing);
  }
  Reactor* ListPosts(Context*, const v1::ListPostsRequest* request,
                     v1::ListPostsResponse* response) override {
    return desk_.answer(*request, response, list_posts);
  }
  Reactor* ExplainVacancy(Context*, const v1::ExplainVacancyRequest* request,
                          v1::ExplainVacancyResponse* response) override {
    return desk_.answer(*request, response, explain_vacancy);
  }
  Reactor* ListPools(Context*, const v1::ListPoolsRequest* request,
                     v1::ListPoolsResponse* response) override {
    return desk_.answer(*request, response, list_pools);
  }
  Reactor* GetPopulation(Context*, const v1::GetPopulationRequest* request,
                         v1::GetPopulationResponse* response) override {
    return desk_.answer_slowly(*request, response, get_population);
  }
  Reactor* ListScenarioRuns(Context*, const v1::ListScenarioRunsRequest* request,
                            v1::ListScenarioRunsResponse* response) override {
    return desk_.answer(*request, response, list_runs);
  }
  Reactor* ExplainSuppression(Context*, const v1::ExplainSuppressionRequest* request,
                              v1::ExplainSuppressionResponse* response) override {
    return desk_.answer(*request, response, explain_suppression);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_society_service(Desk& desk) {
  return {v1::SocietyService::service_full_name(), std::make_shared<SocietyService>(desk)};
}

void add_society_questions(Questions& questions) {
  questions.add(day_here);
  questions.add(timeline_here);
  questions.add(attendance_here);
  questions.add(whereabouts_here);
  questions.add(runs_here);
  questions.add(suppressions_here);
}

}  // namespace yonder::admin
