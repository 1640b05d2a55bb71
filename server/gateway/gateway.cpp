#include "server/gateway/gateway.h"

#include "server/gateway/switchboard.h"

namespace yonder {

// With a thread to itself, it waits for no sector's tick, and its streams stay in one cache.
Gateway::Gateway(std::shared_ptr<const World> world, Runtime& runtime, Store& store, Roster& roster,
                 ShardLink& shards, const GatewayLimits& limits)
    : lane_(runtime.make_lane(LaneKind::dedicated)),
      switchboard_(std::make_unique<Switchboard>(std::move(world), runtime, *lane_, store, roster,
                                                 shards, limits)) {}

Gateway::~Gateway() = default;

void Gateway::publish(std::shared_ptr<const Frame> frame) {
  lane_->post([this, frame = std::move(frame)] { switchboard_->publish(*frame); });
}

void Gateway::confirm(Confirmations confirmations) {
  lane_->post([this, confirmations = std::move(confirmations)]() mutable {
    switchboard_->confirm(std::move(confirmations));
  });
}

void Gateway::report(SectorRef sector, SectorCondition condition) {
  lane_->post([this, sector, condition] { switchboard_->report(sector, condition); });
}

void Gateway::call_roll(RollCall roll) {
  lane_->post([this, roll = std::move(roll)] { switchboard_->call_roll(roll); });
}

void Gateway::cannot_serve(Stranger stranger) {
  lane_->post([this, stranger = std::move(stranger)] { switchboard_->cannot_serve(stranger); });
}

void Gateway::adopt(std::shared_ptr<const World> world) {
  lane_->post([this, world = std::move(world)] { switchboard_->adopt(world); });
}

void Gateway::opened(StreamId stream, std::shared_ptr<Connection> connection, std::string account) {
  lane_->post([this, stream, connection = std::move(connection), account = std::move(account)] {
    switchboard_->opened(stream, connection, account);
  });
}

void Gateway::received(StreamId stream, std::string message) {
  lane_->post(
      [this, stream, message = std::move(message)] { switchboard_->received(stream, message); });
}

void Gateway::received_all(StreamId stream) {
  lane_->post([this, stream] { switchboard_->received_all(stream); });
}

void Gateway::written(StreamId stream) {
  switchboard_->written(stream);
}

void Gateway::closed(StreamId stream) {
  lane_->post([this, stream] { switchboard_->closed(stream); });
}

void Gateway::accept_streams(bool accepting) {
  lane_->post([this, accepting] { switchboard_->accept_streams(accepting); });
}

void Gateway::log_everyone_out() {
  lane_->post([this] { switchboard_->log_everyone_out(); });
}

void Gateway::end_streams() {
  lane_->post([this] { switchboard_->end_streams(); });
}

std::size_t Gateway::open_streams() const {
  return switchboard_->counters().open_streams;
}

std::size_t Gateway::logged_in() const {
  return switchboard_->counters().logged_in;
}

GatewayFigures Gateway::figures() const {
  return switchboard_->counters().figures();
}

}  // namespace yonder
