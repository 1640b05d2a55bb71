#include "server/edge/game_service.h"

#include <mutex>
#include <optional>

#include "server/edge/caller.h"
#include "yonder/v1/game_service.grpc.pb.h"

namespace yonder {
namespace {

using PlayReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

std::string bytes_of(const grpc::ByteBuffer& buffer) {
  grpc::Slice slice;
  if (!buffer.DumpToSingleSlice(&slice).ok()) return {};
  return {slice.begin(), slice.end()};
}

// gRPC wants exactly one Finish, even after a cancel, with no write in flight and nothing after it.
// The gateway may hold on to this object after gRPC is done with it.
class GrpcConnection : public PlayReactor, public Connection {
 public:
  static PlayReactor* open(Gateway& gateway, grpc::CallbackServerContext& context,
                           const Caller& caller) {
    const auto connection = std::make_shared<GrpcConnection>(gateway, context);
    connection->self_ = connection;
    if (caller.status.ok())
      gateway.opened(connection->id_, connection, caller.account);
    else
      connection->finish(caller.status);
    return connection.get();
  }

  GrpcConnection(Gateway& gateway, grpc::CallbackServerContext& context)
      : gateway_(gateway), id_(gateway.new_stream_id()), context_(&context) {}

  void read() override {
    const std::scoped_lock lock(mutex_);
    if (!status_) StartRead(&incoming_);
  }

  void write(std::string message) override {
    {
      const std::scoped_lock lock(mutex_);
      if (status_) return;
      writing_ = true;
    }
    // Nothing finishes the stream now. OnWriteDone often runs before this returns, and would have
    // to sleep on the lock.
    const grpc::Slice slice(message);
    grpc::ByteBuffer(&slice, 1).Swap(&outgoing_);
    StartWrite(&outgoing_);
  }

  void end(Ending ending, std::string explanation) override {
    finish({static_cast<grpc::StatusCode>(status_code(ending)), explanation});
  }

  void cut() override {
    const std::scoped_lock lock(mutex_);
    if (context_) context_->TryCancel();
  }

  void OnReadDone(bool ok) override {
    if (ok)
      gateway_.received(id_, bytes_of(incoming_));
    else if (!cancelled())  // a stream that broke is no request to log out
      gateway_.received_all(id_);
  }

  void OnWriteDone(bool ok) override {
    const std::scoped_lock lock(mutex_);
    writing_ = false;
    if (!ok && !status_) status_ = grpc::Status::CANCELLED;
    if (status_)
      Finish(*status_);
    else
      gateway_.written(id_);
  }

  void OnCancel() override { finish(grpc::Status::CANCELLED); }

  void OnDone() override {
    const std::shared_ptr<GrpcConnection> last_use = std::move(self_);
    gateway_.closed(id_);
    const std::scoped_lock lock(mutex_);
    context_ = nullptr;
  }

 private:
  bool cancelled() {
    const std::scoped_lock lock(mutex_);
    return context_->IsCancelled();
  }

  void finish(const grpc::Status& status) {
    const std::scoped_lock lock(mutex_);
    if (status_) return;
    status_ = status;
    if (!writing_) Finish(status);
  }

  Gateway& gateway_;
  StreamId id_;
  std::shared_ptr<GrpcConnection> self_;
  grpc::ByteBuffer incoming_;

  std::mutex mutex_;
  grpc::CallbackServerContext* context_;
  grpc::ByteBuffer outgoing_;
  bool writing_ = false;
  std::optional<grpc::Status> status_;
};

// Raw, so that the gateway sees a message's true size, and can say when it does not decode.
class GameService : public v1::GameService::WithRawCallbackMethod_Play<v1::GameService::Service> {
 public:
  GameService(Gateway& gateway, const security::Guard& guard) : gateway_(gateway), guard_(guard) {}

  using WithRawCallbackMethod_Play::Play;
  PlayReactor* Play(grpc::CallbackServerContext* context) override {
    return GrpcConnection::open(gateway_, *context, caller_of(*context, guard_));
  }

 private:
  Gateway& gateway_;
  const security::Guard& guard_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_game_service(Gateway& gateway, const security::Guard& guard) {
  return std::make_unique<GameService>(gateway, guard);
}

}  // namespace yonder
