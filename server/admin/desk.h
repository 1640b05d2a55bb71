// Takes admin calls off gRPC's threads, to where they may block. It bounds how many wait, turns
// what they throw into a status, and writes every act into the audit log. A service's method is
// one line:
//
//   return desk_.answer(*request, response, list_roles);
//
// Stop its runtime before destroying it.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "persistence/audit_log.h"
#include "server/admin/checks.h"
#include "server/admin/office.h"
#include "server/admin/polled_stream.h"
#include "server/runtime/runtime.h"

namespace yonder::security {
class Guard;
}

namespace yonder::admin {

using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerUnaryReactor;

// An order that is stored, and takes a while to be carried out.
template <class Response>
struct Pending {
  // Asked every 25 ms. It gives the response, or says what is still awaited, or throws.
  std::function<std::variant<Response, std::string>()> look;
  // After this, or three quarters of the time to the caller's deadline, the caller is told that the
  // order stands.
  std::chrono::milliseconds patience{30'000};
};

class Desk {
 public:
  Desk(Office office, Runtime& runtime, const security::Guard& guard);

  const Office& office() const { return office_; }

  // For a call that changes nothing.
  template <class Request, class Response,
            class Query = Response (*)(const Office&, const Request&)>
  Reactor* answer(const Request& request, Response* response, Query query) {
    return take({.begin = beginning<Response>(request, std::move(query))}, *response);
  }

  // Likewise, for one that reads a whole table. These run one at a time.
  template <class Request, class Response>
  Reactor* answer_slowly(const Request& request, Response* response,
                         Response (*query)(const Office&, const Request&)) {
    return take({.begin = beginning<Response>(request, query), .slow = true}, *response);
  }

  // For any other. `work` takes the office and the request, and returns the response or a Pending.
  template <class Request, class Response>
  Reactor* act(const Context& context, const Request& request, Response* response, auto work) {
    return take({.begin = beginning<Response>(request, std::move(work)),
                 .acts = true,
                 .audit = audited(context, request),
                 .time_left = context.deadline() - std::chrono::system_clock::now()},
                *response);
  }

  // For a stream. `open` checks the request, and its Feed is asked for more once the last has been
  // written. So a slow reader gets less, and nothing queues.
  template <class Request, class Response>
  grpc::ServerWriteReactor<Response>* stream(const Request& request,
                                             Feed<Response> (*open)(const Office&,
                                                                    const Request&)) {
    return PolledStream<Response>::begin(streams_, runtime_,
                                         [this, request, open] { return open(office_, request); });
  }

 private:
  using Message = google::protobuf::Message;
  using Outcome = std::variant<std::shared_ptr<Message>, std::string>;

  struct Job {
    std::function<Pending<std::shared_ptr<Message>>()> begin;
    bool slow = false;
    bool acts = false;
    std::optional<AuditedCall> audit;
    std::chrono::nanoseconds time_left{};
  };
  class Errand;

  template <class Response>
  static Pending<std::shared_ptr<Message>> erased(Response response) {
    return {[done = std::make_shared<Response>(std::move(response))] { return Outcome(done); }};
  }
  template <class Response>
  static Pending<std::shared_ptr<Message>> erased(Pending<Response> pending) {
    const auto look = [inner = std::move(pending.look)]() -> Outcome {
      auto outcome = inner();
      if (auto* done = std::get_if<Response>(&outcome))
        return std::make_shared<Response>(std::move(*done));
      return std::get<std::string>(outcome);
    };
    return {look, pending.patience};
  }
  template <class Response>
  auto beginning(const auto& request, auto work) {
    return [this, request, work] { return erased<Response>(work(office_, request)); };
  }

  std::optional<AuditedCall> audited(const Context& context, const Message& request) const;
  Reactor* take(Job job, Message& response);

  const Office office_;
  Runtime& runtime_;
  const security::Guard& guard_;
  const std::shared_ptr<Lane> slow_lane_;
  const rpc::CallCount calls_ = std::make_shared<std::atomic<int>>(0);
  const rpc::CallCount streams_ = std::make_shared<std::atomic<int>>(0);
};

}  // namespace yonder::admin
