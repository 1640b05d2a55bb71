#include "tools/client/resuming_client.h"

#include <algorithm>
#include <utility>

namespace yonder::client {
namespace {

// For each round of the gateways in which none has answered.
constexpr std::chrono::milliseconds pause_per_round{100};
constexpr std::size_t longest_pause_rounds = 10;

}  // namespace

ResumingClient::ResumingClient(Route route, Addressee character)
    : route_(std::move(route)), character_(std::move(character)), absent_since_(Clock::now()) {
  open();
}

void ResumingClient::step(const std::function<void(Picture&)>& use) {
  if (end_) return;
  if (stream_) {
    // Asked first, so that all that came before the end is read.
    std::optional<StreamEnd> ended = stream_->wait_for_end({});
    read(use);
    if (!ended) ended = silence();
    if (ended) close(*ended);
  }
  if (!stream_ && !end_ && Clock::now() >= open_at_) open();
}

std::uint64_t ResumingClient::send(v1::Command command) {
  return stream_ ? stream_->send(std::move(command)) : 0;
}

std::uint64_t ResumingClient::send_once(v1::Command command) {
  const std::uint64_t sequence = send(continuity_.identify(std::move(command)));
  continuity_.sent(sequence, Clock::now());
  return sequence;
}

void ResumingClient::leave() {
  leaving_ = true;
  if (stream_) stream_->leave();
}

Timings ResumingClient::take_timings() {
  if (stream_) timings_.add({stream_->take_latencies(), stream_->take_gate_times()});
  return std::exchange(timings_, {});
}

void ResumingClient::open() {
  const std::string& address = route_.gateways[(route_.first + tries_++) % route_.gateways.size()];
  stream_ = std::make_unique<GameClient>(route_.channel_to(address), character_, route_.token(),
                                         route_.language);
  welcomed_ = false;
  heard_at_ = Clock::now();
  continuity_.begin_stream();
  if (leaving_) stream_->leave();
}

void ResumingClient::read(const std::function<void(Picture&)>& use) {
  std::int64_t dealt_with = 0;
  std::optional<v1::Command> again;
  stream_->with_picture([&](Picture& picture) {
    if (picture.welcome.character_id() == 0) return;
    if (picture.updates > 0 || !welcomed_) heard_at_ = Clock::now();
    if (!std::exchange(welcomed_, true)) ++streams_;
    dealt_with = continuity_.take(picture);
    if (!leaving_) again = continuity_.again(picture, Clock::now());
    use(picture);
    picture.clear_news();
  });
  if (dealt_with != 0) send(acknowledge(dealt_with));
  if (again) continuity_.sent(send(std::move(*again)), Clock::now());
}

// A gateway that is frozen, or cut off, ends no stream.
std::optional<StreamEnd> ResumingClient::silence() const {
  if (Clock::now() < heard_at_ + (welcomed_ ? route_.longest_silence : route_.longest_join))
    return std::nullopt;
  return StreamEnd{grpc::StatusCode::UNAVAILABLE, "the gateway fell silent"};
}

bool ResumingClient::may_resume(const StreamEnd& end) {
  switch (end.code) {
    case grpc::StatusCode::UNAVAILABLE:
    case grpc::StatusCode::CANCELLED:
    case grpc::StatusCode::UNKNOWN:
    case grpc::StatusCode::DEADLINE_EXCEEDED: return true;
    // After the welcome, only the transport says this.
    case grpc::StatusCode::INTERNAL: return welcomed_;
    case grpc::StatusCode::RESOURCE_EXHAUSTED: return !welcomed_ && streams_ > 0;
    // A join that it gave up on may have been stored after all, and late.
    case grpc::StatusCode::ABORTED: return std::exchange(join_unanswered_, false);
    default: return false;
  }
}

void ResumingClient::close(const StreamEnd& end) {
  const Clock::time_point now = Clock::now();
  timings_.add({stream_->take_latencies(), stream_->take_gate_times()});
  stream_.reset();
  if (welcomed_) {
    absent_since_ = now;
    failures_ = 0;
  }
  if (!may_resume(end) || now >= absent_since_ + route_.longest_absence) {
    end_ = end;
    return;
  }
  if (!welcomed_ && end.code != grpc::StatusCode::ABORTED) join_unanswered_ = true;
  const std::size_t rounds = std::min(failures_++ / route_.gateways.size(), longest_pause_rounds);
  open_at_ = now + static_cast<int>(rounds) * pause_per_round;
}

}  // namespace yonder::client
