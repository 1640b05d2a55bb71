#pragma once

#include <grpcpp/support/server_callback.h>

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "server/admin/failure.h"
#include "server/rpc/call.h"
#include "server/runtime/runtime.h"

namespace yonder::admin {

constexpr int max_open_streams = 64;

template <class Response>
struct Feed {
  // Nothing when there is no news. It may block, and what it throws ends the stream.
  std::function<std::optional<Response>()> next;
  std::chrono::milliseconds period{200};
};

// A server's stream that holds one message at most.
template <class Response>
class PolledStream final : public grpc::ServerWriteReactor<Response> {
 public:
  static PolledStream* begin(const rpc::CallCount& streams, Runtime& runtime,
                             std::function<Feed<Response>()> open) {
    const auto stream = std::make_shared<PolledStream>(streams, runtime);
    stream->self_ = stream;
    if (++*streams > max_open_streams) {
      stream->end({grpc::StatusCode::RESOURCE_EXHAUSTED, "too many streams are open"});
      return stream.get();
    }
    stream->open_ = std::move(open);
    stream->poll_at(runtime.now());
    return stream.get();
  }

  PolledStream(rpc::CallCount streams, Runtime& runtime)
      : streams_(std::move(streams)),
        runtime_(runtime),
        lane_(runtime.make_lane(LaneKind::blocking)) {}
  ~PolledStream() override { --*streams_; }

  // NOLINTBEGIN(readability-identifier-naming): gRPC names these, in the base
  void OnWriteDone(bool ok) override {
    if (ok)
      poll_at(next_poll_);
    else
      end(grpc::Status::CANCELLED);
  }
  void OnCancel() override { end(grpc::Status::CANCELLED); }
  void OnDone() override { take_self(); }
  // NOLINTEND(readability-identifier-naming)

 private:
  // The caller lets go of it, once the mutex is free.
  std::shared_ptr<PolledStream> take_self() {
    const std::scoped_lock lock(mutex_);
    return std::move(self_);
  }

  void poll_at(Instant when) {
    const std::scoped_lock lock(mutex_);
    if (ended_) return;
    lane_->post_at(when, [weak = std::weak_ptr(self_)] {
      if (const auto stream = weak.lock()) stream->poll();
    });
  }

  void poll() {
    const Instant began = runtime_.now();
    std::optional<Response> news;
    try {
      if (open_) feed_ = std::exchange(open_, {})();
      news = feed_.next();
    } catch (...) {
      end(status_of_failure());
      return;
    }
    next_poll_ = began + feed_.period;
    if (!news) {
      poll_at(next_poll_);
      return;
    }
    const std::scoped_lock lock(mutex_);
    if (ended_) return;
    writing_ = std::move(*news);
    this->StartWrite(&writing_);
  }

  void end(const grpc::Status& status) {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(ended_, true)) this->Finish(status);
  }

  const rpc::CallCount streams_;
  Runtime& runtime_;
  const std::shared_ptr<Lane> lane_;
  std::function<Feed<Response>()> open_;
  Feed<Response> feed_;
  Instant next_poll_;
  Response writing_;

  std::recursive_mutex mutex_;  // gRPC may react before a write or a finish returns
  std::shared_ptr<PolledStream> self_;
  bool ended_ = false;
};

}  // namespace yonder::admin
