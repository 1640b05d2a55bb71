// One stream of events, which keeps a cursor for each sector and merges what they answer.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <utility>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/wire.h"
#include "server/admin/live/live_sectors.h"

namespace yonder::admin::inspection {
namespace {

using link::v1::JournalAnswer;
using EventsResponse = v1::WatchEventsResponse;

constexpr std::int32_t max_history = 1000;
constexpr int max_events_in_message = 2000;

void check(const World& world, const v1::WatchEventsRequest& request) {
  ref_if_given("sector", request.sector(), world.atlas.sectors);
  ref_if_given("map", request.map(), world.atlas.maps);
  read_id(request.entity_id());
  if (!request.text().empty()) check_text("text", request.text());
  if (request.history() < 0 || request.history() > max_history)
    throw invalid(
        fmt::format("the history is {}, and must be from 0 to {}", request.history(), max_history));
  if (request.types_size() > v1::LiveEventType_MAX)
    throw invalid("there are more types than LiveEventType has");
  for (const int type : request.types())
    if (type == v1::LIVE_EVENT_TYPE_UNSPECIFIED || !v1::LiveEventType_IsValid(type))
      throw invalid(fmt::format("{} is not one of LiveEventType's", type));
}

class EventFeed {
 public:
  EventFeed(const Office& office, const v1::WatchEventsRequest& request) : office_(office) {
    *question_.mutable_filter() = request;
  }

  std::optional<EventsResponse> next() {
    EventsResponse out;
    const bool has_news = unsent_.empty() && poll(out);
    if (!has_news && unsent_.empty()) return std::nullopt;
    for (; !unsent_.empty() && out.events_size() < max_events_in_message; unsent_.pop_front())
      *out.add_events() = std::move(unsent_.front());
    out.mutable_absent_sectors()->Add(absent_.begin(), absent_.end());
    return out;
  }

 private:
  SectorAnswers<JournalAnswer> ask() const {
    const std::string& sector = question_.filter().sector();
    if (sector.empty()) return office_.sectors.ask_all<JournalAnswer>(question_);
    try {
      return {.answers = {{sector, office_.sectors.ask<JournalAnswer>(sector, question_)}}};
    } catch (const Rejection& rejection) {
      if (rejection.code != grpc::StatusCode::UNAVAILABLE) throw;
      return {.absent = {sector}};
    }
  }

  // Says whether there is something to tell, apart from events.
  bool poll(EventsResponse& out) {
    SectorAnswers<JournalAnswer> all = ask();
    auto& cursors = *question_.mutable_cursors();
    for (auto& [sector, answer] : all.answers) {
      cursors[sector] = answer.cursor();
      out.mutable_gaps()->MergeFrom(answer.gaps());
      std::ranges::move(*answer.mutable_events(), std::back_inserter(unsent_));
    }
    // A cursor of no epoch reads all that the sector has, once it runs.
    for (const std::string& sector : all.absent) cursors[sector];
    std::ranges::stable_sort(unsent_, {}, &v1::LiveEvent::time_ms);
    const bool is_first = !std::exchange(begun_, true);
    while (is_first && std::ssize(unsent_) > question_.filter().history()) unsent_.pop_front();
    return std::exchange(absent_, all.absent) != all.absent || is_first || out.gaps_size() > 0;
  }

  const Office& office_;
  link::v1::JournalQuestion question_;
  std::deque<v1::LiveEvent> unsent_;  // of one poll
  std::vector<std::string> absent_;
  bool begun_ = false;
};

}  // namespace

Feed<EventsResponse> watch_events(const Office& office, const v1::WatchEventsRequest& request) {
  check(*office.world.get(), request);
  return {[feed = std::make_shared<EventFeed>(office, request)] { return feed->next(); }};
}

}  // namespace yonder::admin::inspection
