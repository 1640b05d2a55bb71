#include "tools/bench/serving/onlookers.h"

#include <latch>
#include <list>
#include <nlohmann/json.hpp>

#include "tools/client/channel.h"
#include "tools/client/picture.h"
#include "yonder/v1/game_service.grpc.pb.h"

namespace yonder::bench::serving {
namespace {

constexpr float rounding_m = 0.01F;

void for_counts(const auto& visit) {
  visit("updates", &Sightings::updates);
  visit("bytes", &Sightings::bytes);
  visit("moves", &Sightings::moves);
  visit("strikes", &Sightings::strikes);
  visit("misplaced", &Sightings::misplaced);
  visit("entities", &Sightings::entities);
  visit("broken", &Sightings::broken);
}

class Onlooker : public grpc::ClientBidiReactor<v1::PlayRequest, v1::PlayResponse> {
 public:
  Onlooker(const std::string& address, const Parade& parade, int member, std::latch& done)
      : parade_(parade),
        done_(done),
        stub_(v1::GameService::NewStub(client::open_channel(address))) {
    join_.mutable_join()->set_character_id(parade.id_of(member).value);
    client::present_token(Parade::name_of(member), context_);
    context_.set_wait_for_ready(true);
    context_.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(30));
    stub_->async()->Play(&context_, this);
    StartWrite(&join_);
    StartRead(&incoming_);
    StartCall();
  }

  void OnReadDone(bool ok) override {
    if (!ok) return;
    try {
      take();
      StartRead(&incoming_);
    } catch (const std::exception&) {
      seen.broken = 1;
      context_.TryCancel();
    }
  }

  void OnDone(const grpc::Status& /*status*/) override {
    seen.entities = std::ssize(picture_.entities);
    done_.count_down();
  }

  Sightings seen;

 private:
  void take() {
    const v1::Update& update = incoming_.update();
    const bool counts = update.tick() > std::max(picture_.tick, parade_.warm_up_ticks());
    client::apply(incoming_, picture_);
    picture_.clear_news();
    if (!counts) return;
    ++seen.updates;
    seen.bytes += static_cast<std::int64_t>(incoming_.ByteSizeLong());
    seen.moves += update.moves().handles_size();
    seen.strikes += update.strikes_size();
    for (const std::uint32_t handle : update.moves().handles()) {
      const v1::Entity& mover = picture_.entities.at(handle);
      const Vec3 truth = parade_.position_of(std::stoi(mover.name()), update.tick());
      seen.misplaced += within(client::position_of(mover), truth, rounding_m) ? 0 : 1;
    }
  }

  const Parade& parade_;
  std::latch& done_;
  std::unique_ptr<v1::GameService::Stub> stub_;
  grpc::ClientContext context_;
  v1::PlayRequest join_;
  v1::PlayResponse incoming_;
  client::Picture picture_;
};

}  // namespace

std::string Sightings::to_json() const {
  nlohmann::ordered_json json;
  for_counts([&](const char* key, auto count) { json[key] = this->*count; });
  return json.dump();
}

Sightings Sightings::from_json(const std::string& text) {
  // gRPC may have logged before it.
  const std::size_t start = std::min(text.rfind('{'), text.size());
  const auto json = nlohmann::json::parse(text.substr(start), nullptr, /*allow_exceptions=*/false);
  if (!json.is_object()) throw std::runtime_error("the clients' process failed: " + text);
  Sightings read;
  for_counts([&](const char* key, auto count) { json.at(key).get_to(read.*count); });
  return read;
}

Sightings look_on(const std::string& address, const Parade& parade) {
  std::latch done(parade.players());
  std::list<Onlooker> onlookers;
  for (int member = 0; member < parade.players(); ++member)
    onlookers.emplace_back(address, parade, member, done);
  done.wait();
  Sightings all;
  for (const Onlooker& one : onlookers)
    for_counts([&](const char* /*key*/, auto count) { all.*count += one.seen.*count; });
  return all;
}

}  // namespace yonder::bench::serving
