#include "server/admin/desk.h"

#include <absl/strings/strip.h>
#include <google/protobuf/util/json_util.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/security/credentials.h"
#include "server/security/guard.h"

namespace yonder::admin {
namespace {

using namespace std::chrono_literals;

constexpr auto look_period = 25ms;

std::string json_of(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string json;
  return google::protobuf::util::MessageToJsonString(message, &json, options).ok() ? json : "{}";
}

}  // namespace

// One call, from its first task to its last. An act that has begun is seen through even when its
// caller has gone, so that the audit log says what came of it.
class Desk::Errand : public std::enable_shared_from_this<Errand> {
 public:
  using Call = rpc::Call<Message>;

  Errand(const Desk& desk, Job job, std::shared_ptr<Call> call)
      : desk_(desk),
        job_(std::move(job)),
        call_(std::move(call)),
        lane_(job_.slow ? desk.slow_lane_ : desk.runtime_.make_lane(LaneKind::blocking)) {}

  void start() { do_at(began_, &Errand::begin); }

 private:
  void do_at(Instant when, void (Errand::*step)()) {
    lane_->post_at(when, [self = shared_from_this(), step] {
      try {
        (*self.*step)();
      } catch (...) {
        const grpc::Status failure = status_of_failure();
        self->log_outcome(failure.error_code(), failure.error_message());
        self->call_->fail(failure.error_code(), failure.error_message());
      }
    });
  }

  void begin() {
    if (call_->ended()) return;
    if (job_.audit) audit_row_ = desk_.office_.database.audit_log->open(*job_.audit);
    pending_ = job_.begin();
    look();
  }

  void look() {
    const Outcome outcome = pending_.look();
    if (const auto* response = std::get_if<std::shared_ptr<Message>>(&outcome)) {
      if (audit_row_) log_outcome(grpc::StatusCode::OK, json_of(**response));
      call_->succeed_with(**response);
      return;
    }
    // Short of the caller's deadline, so that the caller hears that the order stands.
    const Instant now = desk_.runtime_.now();
    if (now - began_ >= std::min<Instant::duration>(job_.time_left / 4 * 3, pending_.patience))
      throw Rejection(grpc::StatusCode::DEADLINE_EXCEEDED,
                      std::get<std::string>(outcome) + "; the order still stands");
    do_at(now + look_period, &Errand::look);
  }

  void log_outcome(grpc::StatusCode code, const std::string& outcome) {
    if (!audit_row_) return;
    const std::string& status = status_names().at(code);
    spdlog::info("{} by {}: {}", job_.audit->rpc, job_.audit->who, status);
    try {
      desk_.office_.database.audit_log->close(*audit_row_, status, outcome);
    } catch (const std::exception& error) {
      spdlog::error("row {} of the audit log has no outcome: {}", *audit_row_, error.what());
    }
  }

  const Desk& desk_;
  const Job job_;
  const std::shared_ptr<Call> call_;
  const std::shared_ptr<Lane> lane_;
  const Instant began_ = desk_.runtime_.now();
  std::optional<std::int64_t> audit_row_;
  Pending<std::shared_ptr<Message>> pending_;
};

Desk::Desk(Office office, Runtime& runtime, const security::Guard& guard)
    : office_(std::move(office)),
      runtime_(runtime),
      guard_(guard),
      slow_lane_(runtime.make_lane(LaneKind::blocking)) {}

// Nothing when the token has run out since the listener checked it.
std::optional<AuditedCall> Desk::audited(const Context& context, const Message& request) const {
  try {
    const std::string& type = request.GetDescriptor()->name();
    return AuditedCall{guard_.operator_of(security::token_of(context)),
                       std::string(absl::StripSuffix(type, "Request")), json_of(request)};
  } catch (const security::BadToken&) {
    return std::nullopt;
  }
}

Reactor* Desk::take(Job job, Message& response) {
  const auto call = Errand::Call::begin(&response, calls_);
  if (job.acts && !job.audit)
    call->fail(grpc::StatusCode::UNAUTHENTICATED, "the token is not valid");
  if (!call->ended()) std::make_shared<Errand>(*this, std::move(job), call)->start();
  return call.get();
}

}  // namespace yonder::admin
