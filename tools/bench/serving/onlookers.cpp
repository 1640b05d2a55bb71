#include "tools/bench/serving/onlookers.h"

#include <algorithm>
#include <latch>
#include <list>
#include <nlohmann/json.hpp>

#include "tools/client/channel.h"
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
    seen.entities = std::ranges::count_if(movers_, [](const Mover& it) { return it.member >= 0; });
    done_.count_down();
  }

  Sightings seen;

 private:
  struct Mover {
    int member = -1;  // none
    glm::ivec3 position_cm{};
  };

  Mover& mover_of(std::uint32_t handle) {
    if (movers_.at(handle).member < 0) throw std::out_of_range("a handle stands for nobody");
    return movers_[handle];
  }

  void take() {
    const v1::Update& update = incoming_.update();
    const bool counts = update.tick() > std::max(tick_, parade_.warm_up_ticks());
    tick_ = update.tick();
    for (const std::uint32_t handle : update.gone()) mover_of(handle) = {};
    for (const v1::Entity& entity : update.appeared()) {
      if (entity.handle() >= movers_.size() && entity.handle() <= 2U * parade_.members())
        movers_.resize(entity.handle() + 1);
      movers_.at(entity.handle()) = {std::stoi(entity.name()),
                                     {entity.x_cm(), entity.y_cm(), entity.z_cm()}};
    }
    const v1::Moves& moves = update.moves();
    if (moves.offsets_cm_size() != 3 * moves.handles_size())
      throw std::out_of_range("the lists of moves differ in length");
    for (int at = 0; at < moves.handles_size(); ++at) {
      Mover& mover = mover_of(moves.handles(at));
      for (int axis = 0; axis < 3; ++axis)
        mover.position_cm[axis] += moves.offsets_cm(3 * at + axis);
      const Vec3 truth = parade_.position_of(mover.member, tick_);
      seen.misplaced += within(Vec3(mover.position_cm) / 100.0F, truth, rounding_m) ? 0 : 1;
    }
    if (!counts) return;
    ++seen.updates;
    seen.bytes += static_cast<std::int64_t>(incoming_.ByteSizeLong());
    seen.moves += moves.handles_size();
    seen.strikes += update.strikes_size();
  }

  const Parade& parade_;
  std::latch& done_;
  std::unique_ptr<v1::GameService::Stub> stub_;
  grpc::ClientContext context_;
  v1::PlayRequest join_;
  v1::PlayResponse incoming_;
  Tick tick_ = 0;
  // By handle. A whole picture would crowd the server out of the caches that they share.
  std::vector<Mover> movers_;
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
