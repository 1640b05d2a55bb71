#include "server/edge/relay/relay.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <google/protobuf/descriptor.h>
#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace yonder::relay {
namespace {

// gRPC calls the reactions, and all else runs on the loop. A hold keeps gRPC from ending the call
// while the loop may still start something.
class Reactor final : public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  Reactor(std::shared_ptr<http::Loop> loop, std::weak_ptr<Hearer> hearer)
      : loop_(std::move(loop)), hearer_(std::move(hearer)) {}

  void start(std::shared_ptr<Reactor> self, const std::shared_ptr<grpc::Channel>& channel,
             const std::string& path, const Opening& opening) {
    self_ = std::move(self);
    if (!opening.token.empty()) context_.AddMetadata("authorization", "Bearer " + opening.token);
    if (opening.timeout) context_.set_deadline(std::chrono::system_clock::now() + *opening.timeout);
    grpc::GenericStub(channel).PrepareBidiStreamingCall(&context_, path, {}, this);
    AddHold();
    // In a process, a message that comes with the status is lost unless a read is waiting for it.
    StartRead(&incoming_);
    StartCall();
  }

  void read() {
    if (held_) StartRead(&incoming_);
  }

  void send(const std::string& message) {
    if (!held_) return;
    const grpc::Slice slice(message);
    outgoing_ = grpc::ByteBuffer(&slice, 1);
    StartWrite(&outgoing_);
  }

  void send_no_more() {
    if (held_) StartWritesDone();
  }

  void abandon() {
    hearer_.reset();
    context_.TryCancel();
    let_go();
  }

  void OnReadDone(bool ok) override {
    loop_->post([self = self_, ok] { ok ? self->pass_on() : self->let_go(); });
  }

  void OnWriteDone(bool ok) override {
    if (!ok) return;
    loop_->post([self = self_] {
      if (const auto hearer = self->hearer_.lock()) hearer->sent();
    });
  }

  void OnDone(const grpc::Status& status) override {
    const std::shared_ptr<Reactor> last_use = std::move(self_);
    loop_->post([last_use, status] {
      if (const auto hearer = last_use->hearer_.lock()) hearer->ended(status);
    });
  }

 private:
  void pass_on() {
    grpc::Slice whole;
    const bool readable = incoming_.DumpToSingleSlice(&whole).ok();
    incoming_.Clear();
    if (const auto hearer = hearer_.lock())
      hearer->received(readable ? std::string(whole.begin(), whole.end()) : std::string());
  }

  void let_go() {
    if (std::exchange(held_, false)) RemoveHold();
  }

  const std::shared_ptr<http::Loop> loop_;
  std::weak_ptr<Hearer> hearer_;
  std::shared_ptr<Reactor> self_;
  grpc::ClientContext context_;
  grpc::ByteBuffer incoming_;
  grpc::ByteBuffer outgoing_;
  bool held_ = true;
};

class LocalCall final : public Call {
 public:
  explicit LocalCall(std::shared_ptr<Reactor> reactor) : reactor_(std::move(reactor)) {}
  ~LocalCall() override { reactor_->abandon(); }

  void read() override { reactor_->read(); }
  void send(const std::string& message) override { reactor_->send(message); }
  void send_no_more() override { reactor_->send_no_more(); }

 private:
  std::shared_ptr<Reactor> reactor_;
};

std::string path_of(const Method& method) {
  return fmt::format("/{}/{}", method.service()->full_name(), method.name());
}

Opened refused(grpc::StatusCode code, const std::string& why) {
  return {.refusal = {code, why}};
}

}  // namespace

Relay::Relay(std::shared_ptr<grpc::Channel> channel, const std::vector<std::string>& services,
             Check check)
    : check_(std::move(check)), channel_(std::move(channel)) {
  for (const std::string& name : services) {
    const auto* service =
        google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(name);
    if (!service)
      throw std::logic_error("the program was linked without the descriptor of " + name);
    for (int index = 0; index < service->method_count(); ++index)
      methods_[path_of(*service->method(index))] = service->method(index);
  }
}

const Method* Relay::find(std::string_view path) const {
  const auto found = methods_.find(path);
  return found == methods_.end() ? nullptr : found->second;
}

Opened Relay::open(const Opening& opening, http::Peer& peer, std::weak_ptr<Hearer> hearer) {
  const std::string path = path_of(opening.method);
  // gRPC aborts on metadata of any other kind.
  if (!std::ranges::all_of(opening.token, absl::ascii_isgraph))
    return refused(grpc::StatusCode::UNAUTHENTICATED, "a token is printable ASCII, with no blanks");
  if (grpc::Status verdict = check_(path, opening.token); !verdict.ok())
    return {.refusal = std::move(verdict)};
  if (!peer.engage())
    return refused(grpc::StatusCode::RESOURCE_EXHAUSTED, "too many calls are open on this port");
  const std::scoped_lock lock(mutex_);
  if (!channel_) return refused(grpc::StatusCode::UNAVAILABLE, "the server is stopping");
  const auto reactor = std::make_shared<Reactor>(peer.loop(), std::move(hearer));
  reactor->start(reactor, channel_, path, opening);
  return {std::make_unique<LocalCall>(reactor)};
}

void Relay::close() {
  const std::scoped_lock lock(mutex_);
  channel_.reset();
}

}  // namespace yonder::relay
