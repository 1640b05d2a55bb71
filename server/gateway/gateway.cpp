#include "server/gateway/gateway.h"

#include "server/gateway/switchboard.h"

namespace yonder {

Gateway::Gateway(std::shared_ptr<const World> world, Runtime& runtime, Store& store, Roster& roster,
                 ShardLink& shards, const GatewayLimits& limits)
    : lane_(runtime.make_lane(LaneKind::compute)),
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
  lane_->post([this, stream] { switchboard_->written(stream); });
}

void Gateway::closed(StreamId stream) {
  lane_->post([this, stream] { switchboard_->closed(stream); });
}

void Gateway::stand_by(bool standing_by) {
  lane_->post([this, standing_by] { switchboard_->stand_by(standing_by); });
}

void Gateway::stop() {
  lane_->post([this] { switchboard_->stop(); });
}

}  // namespace yonder
