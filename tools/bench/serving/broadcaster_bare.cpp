#include <grpcpp/grpcpp.h>

#include <atomic>
#include <list>
#include <mutex>

#include "persistence/child_process.h"
#include "tools/bench/serving/broadcaster.h"
#include "yonder/v1/game_service.grpc.pb.h"

namespace yonder::bench::serving {
namespace {

using BareReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

grpc::ByteBuffer buffer_of(const v1::PlayResponse& response) {
  const grpc::Slice slice(response.SerializeAsString());
  return {&slice, 1};
}

// It reads nothing, and its owner writes only while no write is in flight.
class BareStream : public BareReactor {
 public:
  explicit BareStream(std::atomic<std::int64_t>& in_flight) : in_flight_(in_flight) {}

  void write(const grpc::ByteBuffer& message) {
    ++in_flight_;
    outgoing_ = message;
    StartWrite(&outgoing_);
  }
  void OnWriteDone(bool /*ok*/) override { --in_flight_; }
  void OnDone() override {}

 private:
  std::atomic<std::int64_t>& in_flight_;
  grpc::ByteBuffer outgoing_;
};

class BareServer final : public Broadcaster,
                         v1::GameService::WithRawCallbackMethod_Play<v1::GameService::Service> {
 public:
  explicit BareServer(std::size_t update_bytes) : update_bytes_(update_bytes) {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_);
    builder.RegisterService(this);
    server_ = builder.BuildAndStart();
    if (!server_) throw std::runtime_error("the bare server cannot listen");
  }

  ~BareServer() override {
    wait_until([this] { return in_flight_ == 0; }, std::chrono::minutes(1));
    {
      const std::scoped_lock lock(mutex_);
      for (BareStream& stream : streams_) stream.Finish(grpc::Status::OK);
    }
    server_->Shutdown(std::chrono::system_clock::now() + std::chrono::minutes(1));
  }

  std::string address() const override { return "127.0.0.1:" + std::to_string(port_); }
  std::int64_t joined() const override { return joined_; }
  bool caught_up() const override { return in_flight_ == 0; }

  // A map's name fills it out, since a client keeps only the latest.
  void publish(Frame frame) override {
    v1::PlayResponse response;
    response.mutable_update()->set_tick(frame.tick);
    std::string& filling = *response.mutable_update()->mutable_map()->mutable_name();
    filling.assign(update_bytes_, 'x');
    filling.resize(update_bytes_ -
                   std::min(response.ByteSizeLong() - update_bytes_, update_bytes_));
    const grpc::ByteBuffer message = buffer_of(response);
    const std::scoped_lock lock(mutex_);
    for (BareStream& stream : streams_) stream.write(message);
  }

 private:
  using WithRawCallbackMethod_Play::Play;
  BareReactor* Play(grpc::CallbackServerContext* /*context*/) override {
    v1::PlayResponse welcome;
    welcome.mutable_welcome()->set_character_id(1);
    const std::scoped_lock lock(mutex_);
    BareStream& stream = streams_.emplace_back(in_flight_);
    stream.write(buffer_of(welcome));
    ++joined_;
    return &stream;
  }

  std::size_t update_bytes_;
  std::atomic<std::int64_t> joined_ = 0;
  std::atomic<std::int64_t> in_flight_ = 0;
  std::mutex mutex_;
  std::list<BareStream> streams_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

std::unique_ptr<Broadcaster> open_bare_server(std::size_t update_bytes) {
  return std::make_unique<BareServer>(update_bytes);
}

}  // namespace yonder::bench::serving
