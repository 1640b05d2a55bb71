#include "server/reload/reloader.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "formats/fingerprint.h"
#include "server/shard/ask_store.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr auto usual_period = 1s;
constexpr auto hurried_period = 25ms;
// A folder must also stand still for this long, since an editor may save in several steps.
constexpr auto watch_period = 200ms;
constexpr std::size_t max_errors_logged = 20;

std::uint64_t stamp_or_nothing(const std::string& folder) {
  try {
    return formats::stamp_of(folder);
  } catch (const std::exception&) {
    return 0;  // a file went as it was listed, and the next look will do
  }
}

std::string objection_to(const std::string& wanted, const FolderReading& reading,
                         const std::string& running) {
  const std::string& found = reading.content.fingerprint;
  if (found == wanted || found.empty()) return reading.objection;
  if (found == running) return "its folder has the content that it runs, and not the new files";
  const std::string fault =
      reading.errors.empty() ? "" : ", and " + to_string(reading.errors.front(), "error");
  return fmt::format("its folder has the content {}, not {}{}", found, wanted, fault);
}

ReloadReport cut_short(const std::string& why) {
  return {.result = ReloadResult::busy, .reasons = {why}};
}

void log(const ReloadReport& report) {
  if (report.result == ReloadResult::adopted)
    spdlog::info("reloaded: the content is {}; warnings: {}", report.fingerprint,
                 report.warnings.size());
  if (report.result == ReloadResult::adopted && !report.removed.empty())
    spdlog::warn("the content no longer has: {}", fmt::join(report.removed, ", "));
  for (std::size_t index = 0; index < std::min(report.errors.size(), max_errors_logged); ++index)
    spdlog::error("{}", to_string(report.errors[index], "error"));
  for (const std::string& reason : report.reasons)
    spdlog::log(
        report.result == ReloadResult::busy ? spdlog::level::warn : spdlog::level::err, "{}: {}",
        report.result == ReloadResult::partial ? "reloaded in part" : "not reloaded", reason);
}

}  // namespace

Reloader::Reloader(const CurrentWorld& world, Noticeboard& noticeboard, Runtime& runtime,
                   Reloadable process)
    : world_(world),
      noticeboard_(noticeboard),
      runtime_(runtime),
      process_(std::move(process)),
      lane_(runtime.make_lane(LaneKind::dedicated)),
      reading_lane_(runtime.make_lane(LaneKind::dedicated)),
      started_at_(runtime.now()),
      report_{.id = static_cast<ProcessId>(runtime.entropy() >> 1),
              .name = process_.name,
              .role = process_.role,
              .version = process_.version,
              .fingerprint = world.content().fingerprint} {}

void Reloader::start() {
  lane_->post([this] { round(); });
}

void Reloader::watch_folder() {
  const std::uint64_t stamp = stamp_or_nothing(process_.world_folder);
  reading_lane_->post([this, stamp] { look_at_folder(stamp, stamp); });
}

void Reloader::stop() {
  lane_->post([this] {
    if (std::exchange(is_stopped_, true)) return;
    for (const std::shared_ptr<Request>& request : std::exchange(requests_, {}))
      request->promise.set_value(cut_short("this process is stopping"));
    ask_store("check out", [this] { noticeboard_.check_out(report_.id); });
  });
}

std::shared_future<ReloadReport> Reloader::reload(bool check_only) {
  const auto request = std::make_shared<Request>();
  request->check_only = check_only;
  request->asked_at = runtime_.now();
  std::shared_future<ReloadReport> outcome = request->promise.get_future();
  lane_->post([this, request] {
    if (is_stopped_) {
      request->promise.set_value(cut_short("this process is stopping"));
    } else if (requests_.size() == max_waiting_reloads) {
      request->promise.set_value(cut_short("too many reloads are waiting"));
    } else {
      requests_.push_back(request);
      round_by(runtime_.now());
    }
  });
  return outcome;
}

std::optional<ReloadReport> Reloader::last_report() const {
  const std::scoped_lock lock(mutex_);
  return last_report_;
}

void Reloader::round_by(Instant when) {
  if (when >= next_round_) return;
  next_round_ = when;
  lane_->post_at(when, [this, when] {
    if (when == next_round_) round();
  });
}

void Reloader::round() {
  if (is_stopped_) return;
  next_round_ = Instant::max();
  report_.gateway = process_.report_gateway();
  std::optional<ReloadOrder> order;
  const bool heard = ask_store("check in", [&] { order = noticeboard_.check_in(report_); });
  const bool is_open = order && concerns_us(*order);
  if (is_open) follow(*order);
  conduct();

  if (heard && !is_open && requests_.empty()) prepared_ = {};
  round_by(runtime_.now() +
           (heard && (is_open || !requests_.empty()) ? hurried_period : usual_period));
}

// An order from before this process began is older than what it read then.
bool Reloader::concerns_us(const ReloadOrder& order) const {
  if (order.stage == ReloadStage::dropped) return false;
  if (order.stage == ReloadStage::proposed) return true;
  const bool has_refused = order.number == report_.answered && !report_.objection.empty();
  return order.age < runtime_.now() - started_at_ && order.fingerprint != report_.fingerprint &&
         !has_refused;
}

// What was prepared for an order may have been replaced since, by the reading for another.
void Reloader::follow(const ReloadOrder& order) {
  if (is_reading_ || is_adopting_) return;
  const bool has_answered = order.number == report_.answered;
  if (order.stage == ReloadStage::proposed && has_answered) return;
  if (has_answered && order.fingerprint == prepared_.fingerprint)
    adopt();
  else
    answer(order);
}

void Reloader::answer(const ReloadOrder& order) {
  const auto say = [this, number = order.number](std::string objection) {
    if (!objection.empty()) {
      spdlog::error("cannot take up the new content: {}", objection);
      process_.count_reload(false);
    }
    report_.answered = number;
    report_.objection = std::move(objection);
    round_by(runtime_.now());
  };
  if (order.fingerprint == report_.fingerprint || order.fingerprint == prepared_.fingerprint) {
    say({});
    return;
  }
  read_folder([this, say, wanted = order.fingerprint](const FolderReading& reading) {
    say(objection_to(wanted, reading, report_.fingerprint));
  });
}

void Reloader::adopt() {
  is_adopting_ = true;
  const Content content = std::exchange(prepared_, {});
  process_.adopt(content, [this, fingerprint = content.fingerprint](const std::string& refusal) {
    lane_->post([this, fingerprint, refusal] {
      is_adopting_ = false;
      report_.objection = refusal;
      if (refusal.empty()) {
        report_.fingerprint = fingerprint;
        const std::scoped_lock lock(mutex_);
        last_report_.reset();
      } else {
        spdlog::error("cannot take up the new content: {}", refusal);
      }
      process_.count_reload(refusal.empty());
      round_by(runtime_.now());
    });
  });
}

void Reloader::read_folder(std::function<void(const FolderReading&)> then) {
  is_reading_ = true;
  reading_lane_->post([this, then = std::move(then)] {
    lane_->post([this, then, reading = read_again(process_.world_folder, *world_.get())] {
      is_reading_ = false;
      if (reading.content.world) prepared_ = reading.content;
      if (!is_stopped_) then(reading);
    });
  });
}

void Reloader::look_at_folder(std::uint64_t seen, std::uint64_t reloaded) {
  const std::uint64_t stamp = stamp_or_nothing(process_.world_folder);
  if (stamp == seen && stamp != reloaded) {
    reloaded = stamp;
    reload(false);
  }
  reading_lane_->post_at(runtime_.now() + watch_period,
                         [this, stamp, reloaded] { look_at_folder(stamp, reloaded); });
}

void Reloader::conduct() {
  if (requests_.empty()) return;
  const std::shared_ptr<Request> request = requests_.front();
  if (request->conductor) {
    if (request->conductor->go_on(runtime_.now())) finish(*request);
    return;
  }
  if (is_reading_ || is_adopting_) return;
  read_folder([this, request](const FolderReading& reading) {
    ReloadReport& report = request->report;
    report = {.fingerprint = reading.content.fingerprint,
              .errors = reading.errors,
              .warnings = reading.warnings,
              .removed = reading.removed};
    if (reading.objection.empty()) {
      request->conductor.emplace(noticeboard_, report_.id, request->check_only, report,
                                 runtime_.now());
    } else {
      report.reasons = {reading.objection};
      if (reading.is_torn) report = cut_short(reading.objection);
      finish(*request);
    }
    round_by(runtime_.now());
  });
}

void Reloader::finish(Request& request) {
  request.report.took = runtime_.now() - request.asked_at;
  request.report.number = ++requests_finished_;
  log(request.report);
  if (request.report.result == ReloadResult::refused) process_.count_reload(false);
  {
    const std::scoped_lock lock(mutex_);
    last_report_ = request.report;
  }
  request.promise.set_value(request.report);
  requests_.pop_front();
}

}  // namespace yonder
