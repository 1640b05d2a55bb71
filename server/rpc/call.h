// A unary gRPC call whose work happens on a lane, where it may wait for the database.
#pragma once

#include <grpcpp/support/server_callback.h>

#include <atomic>
#include <concepts>
#include <memory>
#include <string>

namespace yonder::rpc {

constexpr int max_waiting_calls = 256;  // of one service

// Shared, since a call may outlive its service.
using CallCount = std::shared_ptr<std::atomic<int>>;

// Ended by its task or by a cancel, whichever comes first. It counts as waiting until both gRPC and
// its task have let go of it.
template <class Response>
class Call : public grpc::ServerUnaryReactor {
 public:
  static std::shared_ptr<Call> begin(Response* response, CallCount calls) {
    auto call = std::make_shared<Call>(response, std::move(calls));
    call->self_ = call;
    if (++*call->calls_ > max_waiting_calls)
      call->fail(grpc::StatusCode::RESOURCE_EXHAUSTED, "too many calls are waiting");
    return call;
  }

  Call(Response* response, CallCount calls) : response_(response), calls_(std::move(calls)) {}
  ~Call() override { --*calls_; }

  bool ended() const { return ended_; }

  // `Response` may be protobuf's Message, which cannot be assigned.
  void succeed(std::derived_from<Response> auto response) { succeed_with(response); }
  void succeed_with(Response& response) {
    if (ended_.exchange(true)) return;
    response_->GetReflection()->Swap(response_, &response);
    Finish(grpc::Status::OK);
  }

  void fail(grpc::StatusCode code, const std::string& explanation) {
    if (!ended_.exchange(true)) Finish({code, explanation});
  }

  void OnCancel() override { fail(grpc::StatusCode::CANCELLED, {}); }
  void OnDone() override { self_.reset(); }

 private:
  Response* response_;
  CallCount calls_;
  std::shared_ptr<Call> self_;
  std::atomic<bool> ended_ = false;
};

}  // namespace yonder::rpc
