#include "tools/client/game_client.h"

#include <google/protobuf/arena.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <utility>

namespace yonder::client {

using Clock = std::chrono::steady_clock;

constexpr std::size_t max_timings = 1'000'000;       // for a caller who never takes them
constexpr std::size_t usual_message_bytes = 16'384;  // decoded
// gRPC keeps a pointer to it.
const std::string play_method = "/yonder.v1.GameService/Play";

// Its state is guarded by `mutex`, which its reactions take and its other methods expect.
class GameClient::Stream : public grpc::ClientBidiReactor<v1::PlayRequest, grpc::ByteBuffer> {
 public:
  Stream(const Channel& channel, const std::string& token) : stub_(channel) {
    present_token(token, context_);
    stub_.PrepareBidiStreamingCall(&context_, play_method, {}, this);
    AddHold();  // writes start outside reactions, until the reading ends
    StartRead(&incoming_);
    StartCall();
  }

  void cancel() { context_.TryCancel(); }

  void send(v1::PlayRequest request) {
    if (closed_ || leaving_) return;
    if (const std::uint64_t sequence = request.command().sequence(); sequence > last_sequence) {
      last_sequence = sequence;
      sent_at_[sequence] = Clock::now();
      if (!crossing_ && is_crossing(request.command())) crossing_ = {sequence, Clock::now()};
    }
    outgoing_.push_back(std::move(request));
    if (outgoing_.size() == 1) write_next();
  }

  void leave() {
    if (!std::exchange(leaving_, true) && outgoing_.empty()) write_next();
  }

  void OnWriteDone(bool ok) override {
    const std::scoped_lock lock(mutex);
    if (!ok) return;
    outgoing_.pop_front();
    write_next();
  }

  void OnReadDone(bool ok) override {
    std::unique_lock lock(mutex);
    if (ok && take(incoming_)) {
      StartRead(&incoming_);
      changed.notify_all();
      return;
    }
    closed_ = true;
    lock.unlock();
    if (ok) cancel();
    RemoveHold();
  }

  void OnDone(const grpc::Status& status) override {
    const std::scoped_lock lock(mutex);
    end = broken_.value_or(StreamEnd{status.error_code(), status.error_message()});
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable changed;
  Picture picture;
  std::uint64_t last_sequence = 0;
  Timings timings;
  std::optional<StreamEnd> end;

 private:
  struct Crossing {
    std::uint64_t sequence = 0;
    Clock::time_point since;
  };

  bool is_crossing(const v1::Command& command) const {
    return command.has_use_portal() &&
           std::ranges::any_of(picture.map.portals(), [&](const v1::Portal& portal) {
             return portal.id() == command.use_portal().portal_id() &&
                    portal.type() == v1::PORTAL_TYPE_GATE;
           });
  }

  void time_crossing(const v1::Update& update) {
    if (!crossing_) return;
    const bool refused =
        std::ranges::count(update.refusals(), crossing_->sequence, &v1::Refusal::sequence) > 0;
    // One that a crash undid, or that ended in a queue, says nothing of gates.
    if (refused || update.has_queue() || update.presence() == v1::PRESENCE_SECTOR_LOST) {
      crossing_.reset();
    } else if (update.has_map()) {
      timings.gates.push_back(time_since(crossing_->since));
      crossing_.reset();
    }
  }

  static std::chrono::microseconds time_since(Clock::time_point then) {
    return duration_cast<std::chrono::microseconds>(Clock::now() - then);
  }

  void write_next() {
    if (closed_) return;
    if (!outgoing_.empty())
      StartWrite(&outgoing_.front());
    else if (leaving_)
      StartWritesDone();
  }

  // It is decoded on the stack, so that thousands of streams allocate little and share one cache.
  bool take(grpc::ByteBuffer& message) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the arena writes before it reads
    alignas(std::max_align_t) std::array<char, usual_message_bytes> room;
    google::protobuf::Arena arena(room.data(), room.size());
    auto& response = *google::protobuf::Arena::CreateMessage<v1::PlayResponse>(&arena);
    picture.bytes += static_cast<std::int64_t>(message.Length());
    try {
      if (!grpc::SerializationTraits<v1::PlayResponse>::Deserialize(&message, &response).ok())
        throw std::runtime_error("the server broke the protocol: a message does not decode");
      apply(response, picture);
    } catch (const std::runtime_error& error) {
      broken_ = {grpc::StatusCode::DATA_LOSS, error.what()};
      return false;
    }
    time_crossing(response.update());
    for (const v1::Refusal& refusal : response.update().refusals()) answered(refusal.sequence());
    while (!sent_at_.empty() && sent_at_.begin()->first <= picture.last_sequence)
      answered(sent_at_.begin()->first);
    return true;
  }

  void answered(std::uint64_t sequence) {
    if (const auto sent = sent_at_.extract(sequence); sent && timings.answers.size() < max_timings)
      timings.answers.push_back(time_since(sent.mapped()));
  }

  grpc::TemplatedGenericStub<v1::PlayRequest, grpc::ByteBuffer> stub_;
  grpc::ClientContext context_;
  grpc::ByteBuffer incoming_;
  std::deque<v1::PlayRequest> outgoing_;  // the first is in flight
  std::map<std::uint64_t, Clock::time_point> sent_at_;
  std::optional<Crossing> crossing_;
  bool leaving_ = false;
  bool closed_ = false;
  std::optional<StreamEnd> broken_;
};

GameClient::GameClient(const std::string& address, const Addressee& character,
                       const std::string& token, const std::string& language, const Tls& tls)
    : GameClient(open_channel(address, tls), character, token, language) {}

GameClient::GameClient(const Channel& channel, const Addressee& character, const std::string& token,
                       const std::string& language)
    : stream_(std::make_unique<Stream>(channel, token)) {
  v1::PlayRequest request;
  if (const auto* name = std::get_if<std::string>(&character))
    request.mutable_join()->set_name(*name);
  else
    request.mutable_join()->set_character_id(std::get<std::uint64_t>(character));
  request.mutable_join()->set_language(language);
  send_request(std::move(request));
}

GameClient::~GameClient() {
  stream_->cancel();
  std::unique_lock lock(stream_->mutex);
  stream_->changed.wait(lock, [&] { return stream_->end.has_value(); });
}

std::uint64_t GameClient::send(v1::Command command) {
  const std::scoped_lock lock(stream_->mutex);
  const std::uint64_t sequence = stream_->last_sequence + 1;
  command.set_sequence(sequence);
  v1::PlayRequest request;
  *request.mutable_command() = std::move(command);
  stream_->send(std::move(request));
  return sequence;
}

void GameClient::send_request(v1::PlayRequest request) {
  const std::scoped_lock lock(stream_->mutex);
  stream_->send(std::move(request));
}

v1::RefusalReason GameClient::ask(v1::Command command, Patience patience) {
  const std::uint64_t sequence = send(std::move(command));
  v1::RefusalReason reason = v1::REFUSAL_REASON_UNSPECIFIED;
  const auto answered = [&](const Picture& picture) {
    const v1::Refusal* refusal = picture.refusal(sequence);
    if (refusal) reason = refusal->reason();
    return refusal || picture.last_sequence >= sequence;
  };
  if (wait_until(answered, patience)) return reason;
  const std::optional<StreamEnd> end = wait_for_end({});
  throw std::runtime_error(end ? "the stream ended: " + end->explanation
                               : "a command got no answer in time");
}

void GameClient::leave() {
  const std::scoped_lock lock(stream_->mutex);
  stream_->leave();
}

Picture GameClient::picture() const {
  const std::scoped_lock lock(stream_->mutex);
  return stream_->picture;
}

void GameClient::with_picture(const std::function<void(Picture&)>& use) {
  const std::scoped_lock lock(stream_->mutex);
  use(stream_->picture);
}

bool GameClient::wait_until(const std::function<bool(const Picture&)>& condition,
                            Patience patience) const {
  std::unique_lock lock(stream_->mutex);
  bool holds = false;
  stream_->changed.wait_for(lock, patience, [&] {
    holds = condition(stream_->picture);
    return holds || stream_->end;
  });
  return holds;
}

std::optional<StreamEnd> GameClient::wait_for_end(Patience patience) const {
  std::unique_lock lock(stream_->mutex);
  if (patience > Patience::zero())
    stream_->changed.wait_for(lock, patience, [&] { return stream_->end.has_value(); });
  return stream_->end;
}

Durations GameClient::take_latencies() {
  const std::scoped_lock lock(stream_->mutex);
  return std::exchange(stream_->timings.answers, {});
}

Durations GameClient::take_gate_times() {
  const std::scoped_lock lock(stream_->mutex);
  return std::exchange(stream_->timings.gates, {});
}

}  // namespace yonder::client
