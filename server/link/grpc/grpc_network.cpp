#include "server/link/grpc/grpc_network.h"

#include <grpcpp/grpcpp.h>

#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "server/link/grpc/duct.h"
#include "server/security/credentials.h"
#include "yonder/link/v1/link_service.grpc.pb.h"

namespace yonder {
namespace {

using link::Duct;
using link::Pump;
using link::v1::LinkRequest;
using link::v1::LinkResponse;
using link::v1::LinkService;

// No write is larger than what may wait.
constexpr int max_write_bytes = max_unsent_bytes;
constexpr std::chrono::milliseconds time_to_disconnect{250};

template <class Reactor, class In, class Out>
class Stream : public Duct, public Reactor {
 public:
  using Duct::Duct;

  // NOLINTBEGIN(readability-identifier-naming): gRPC names these, in the base
  void OnReadDone(bool ok) final {
    if (!ok) {
      other_end_stopped();
      return;
    }
    for (const std::string& message : in_.messages()) deliver(message);
    read();
  }
  void OnWriteDone(bool ok) final { written(ok); }
  // NOLINTEND(readability-identifier-naming)

 protected:
  void read() { this->StartRead(&in_); }

 private:
  void start_write(std::vector<std::string> messages) final {
    Out batch;
    for (std::string& message : messages) batch.add_messages(std::move(message));
    out_ = std::move(batch);
    this->StartWrite(&out_);
  }

  In in_;
  Out out_;
};

class Accepted final
    : public Stream<grpc::ServerBidiReactor<LinkRequest, LinkResponse>, LinkRequest, LinkResponse> {
 public:
  Accepted(std::shared_ptr<Pump> pump, std::size_t most_unsent_bytes,
           grpc::CallbackServerContext& context)
      : Stream(std::move(pump), most_unsent_bytes), context_(context) {}

  void OnCancel() override { other_end_stopped(); }
  void OnDone() override { done("the connection has closed"); }

 private:
  void start_stream() override { read(); }
  void finish_stream() override { Finish(grpc::Status::OK); }
  // After a finish, the context may go at any moment.
  void cancel_stream(bool finished) override {
    if (!finished) context_.TryCancel();
  }

  grpc::CallbackServerContext& context_;
};

class Declined final : public grpc::ServerBidiReactor<LinkRequest, LinkResponse> {
 public:
  Declined() { Finish({grpc::StatusCode::UNAVAILABLE, "the shard is starting or stopping"}); }
  void OnDone() override { delete this; }
};

class Dialled final
    : public Stream<grpc::ClientBidiReactor<LinkRequest, LinkResponse>, LinkResponse, LinkRequest> {
 public:
  Dialled(std::shared_ptr<Pump> pump, std::size_t most_unsent_bytes, const security::Guard& guard,
          std::string address)
      : Stream(std::move(pump), most_unsent_bytes), guard_(guard), address_(std::move(address)) {}

  void OnDone(const grpc::Status& status) override {
    if (status.error_code() == grpc::StatusCode::UNAUTHENTICATED)
      done(std::string(secret_refused) + ": " + status.error_message());
    else
      done(status.ok() ? "the shard has closed the link" : status.error_message());
  }

 private:
  // Each dialling has a channel and a connection of its own, and so inherits no backoff.
  void start_stream() override {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
    arguments.SetMaxReceiveMessageSize(max_write_bytes);
    const auto credentials = security::link_credentials(guard_, arguments);
    stub_ = LinkService::NewStub(
        grpc::CreateCustomChannel("dns:///" + address_, credentials, arguments));
    context_.emplace();
    security::present_link_secret(guard_, *context_);
    stub_->async()->Link(&*context_, this);
    AddHold();
    read();
    StartCall();
  }

  void finish_stream() override {
    StartWritesDone();
    RemoveHold();
  }
  void cancel_stream(bool /*finished*/) override { context_->TryCancel(); }
  // The last channel to go joins gRPC's callback threads, so it must not go on one of them.
  void release_stream() override {
    context_.reset();
    stub_.reset();
  }

  const security::Guard& guard_;
  std::string address_;
  std::unique_ptr<LinkService::Stub> stub_;
  std::optional<grpc::ClientContext> context_;
};

}  // namespace

struct GrpcNetwork::Parts final : LinkService::CallbackService {
  Parts(const security::Guard& its_guard, std::size_t most_bytes)
      : guard(its_guard), most_unsent_bytes(most_bytes) {}

  grpc::ServerBidiReactor<LinkRequest, LinkResponse>* Link(
      grpc::CallbackServerContext* context) override {
    const std::scoped_lock lock(mutex);
    if (!accept) return new Declined;
    const auto duct = std::make_shared<Accepted>(pump, most_unsent_bytes, *context);
    const std::string peer = context->peer();
    if (!duct->begin([&] { return accept(duct, peer); })) return new Declined;
    return duct.get();
  }

  void bind(const std::string& address) {
    grpc::ServerBuilder builder;
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.SetMaxReceiveMessageSize(max_write_bytes);
    builder.AddListeningPort(address, security::listening_credentials(guard, security::Port::link),
                             &port);
    builder.RegisterService(this);
    if (lodger.service) builder.RegisterService(lodger.service.get());
    server = builder.BuildAndStart();
    if (!server || port == 0) throw std::runtime_error("cannot listen for links on " + address);
  }

  const security::Guard& guard;
  std::size_t most_unsent_bytes;
  std::mutex mutex;
  Accept accept;
  std::shared_ptr<Pump> pump;
  rpc::NamedService lodger;
  std::unique_ptr<grpc::Server> server;
  int port = 0;
  std::once_flag shutting_down;
};

GrpcNetwork::GrpcNetwork(const security::Guard& guard, const std::string& listen_address,
                         std::size_t most_unsent_bytes, rpc::NamedService lodger)
    : parts_(std::make_unique<Parts>(guard, most_unsent_bytes)) {
  parts_->lodger = std::move(lodger);
  if (!listen_address.empty()) parts_->bind(listen_address);
  parts_->pump = std::make_shared<Pump>();
}

GrpcNetwork::~GrpcNetwork() {
  shut_down();
}

std::uint16_t GrpcNetwork::port() const {
  return static_cast<std::uint16_t>(parts_->port);
}

void GrpcNetwork::shut_down() {
  std::call_once(parts_->shutting_down, [this] {
    listen({});
    parts_->pump->drain();
    if (parts_->server)
      parts_->server->Shutdown(std::chrono::system_clock::now() + time_to_disconnect);
    parts_->pump->stop();
    parts_->server.reset();
  });
}

void GrpcNetwork::listen(Accept accept) {
  const std::scoped_lock lock(parts_->mutex);
  parts_->accept = std::move(accept);
}

std::shared_ptr<Pipe> GrpcNetwork::dial(const std::string& address,
                                        std::shared_ptr<Receiver> receiver) {
  auto duct =
      std::make_shared<Dialled>(parts_->pump, parts_->most_unsent_bytes, parts_->guard, address);
  if (!duct->begin([&] { return std::move(receiver); })) duct->close();
  return duct;
}

}  // namespace yonder
