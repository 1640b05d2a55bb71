// The real gateway and the real simulation behind a slow line, on a clock that the test turns.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sim/core/random.h"
#include "sim/driver/driver.h"
#include "tests/server/gateway/rig.h"

namespace yonder::test {

constexpr std::chrono::milliseconds tick_period{1000 / ticks_per_second};

struct Latency {
  std::chrono::milliseconds one_way{75};
  std::chrono::milliseconds jitter{0};  // each message takes up to this much more or less
};

// One direction of a stream. As in TCP, no message overtakes another.
class DelayLine {
 public:
  DelayLine(Runtime& runtime, Latency latency, std::uint64_t seed)
      : runtime_(runtime),
        lane_(runtime.make_lane(LaneKind::compute)),
        latency_(latency),
        random_{seed} {}

  void carry(Task arrive) {
    const std::int64_t most_ms = latency_.jitter.count();
    const std::chrono::milliseconds jitter{random_.between(-most_ms, most_ms)};
    last_arrival_ = std::max(last_arrival_, runtime_.now() + latency_.one_way + jitter);
    lane_->post_at(last_arrival_, std::move(arrive));
  }

 private:
  Runtime& runtime_;
  std::shared_ptr<Lane> lane_;
  Latency latency_;
  Random random_;
  Instant last_arrival_;
};

// A client's stream. Only bytes cross it.
class SlowStream : public Connection {
 public:
  SlowStream(Gateway& gateway, Runtime& runtime, Latency latency, std::uint64_t seed)
      : id(gateway.new_stream_id()),
        gateway_(gateway),
        up_(runtime, latency, seed),
        down_(runtime, latency, ~seed) {}

  void send(const v1::PlayRequest& request) {
    up_.carry([this, bytes = request.SerializeAsString()] {
      unread_.push_back(bytes);
      deliver();
    });
  }

  void read() override {
    reading_ = true;
    deliver();
  }
  void write(std::string message) override {
    down_.carry([this, bytes = std::move(message)] {
      v1::PlayResponse response;
      ASSERT_TRUE(response.ParseFromString(bytes));
      on_response(response);
    });
    gateway_.written(id);
  }
  void end(Ending, std::string explanation) override { ADD_FAILURE() << explanation; }
  void cut() override { ADD_FAILURE() << "the stream was cut"; }

  StreamId id;
  std::function<void(const v1::PlayResponse&)> on_response;

 private:
  void deliver() {
    if (unread_.empty() || !std::exchange(reading_, false)) return;
    gateway_.received(id, std::move(unread_.front()));
    unread_.pop_front();
  }

  Gateway& gateway_;
  DelayLine up_;
  DelayLine down_;
  std::deque<std::string> unread_;
  bool reading_ = false;
};

// Serves one player, who starts at `start`. The driver stands in for the shard and its database.
class DistantServer : private ShardLink {
 public:
  DistantServer(const std::shared_ptr<const World>& world, Location start, Latency latency,
                std::uint64_t seed)
      : world_(world),
        start_(start),
        roster_(*world),
        driver_(*world, seed),
        gateway_(world, runtime_, mail_, roster_, *this),
        stream_(std::make_shared<SlowStream>(gateway_, runtime_, latency, seed)) {
    gateway_.accept_streams(true);
    mail_.after_sending = [this] { deliver_mail(); };
    driver_.observer = [this](SectorRef, const Outputs& outputs, const Changes& changes) {
      for (const PlayerStatus& status : outputs.frame.players)
        track[outputs.frame.tick] = status.location.position;
      if (!outputs.frame.empty()) gateway_.publish(std::make_shared<const Frame>(outputs.frame));
      if (!changes.confirmations.empty()) gateway_.confirm(changes.confirmations);
    };
  }

  void join(std::function<void(const v1::PlayResponse&)> on_response) {
    stream_->on_response = std::move(on_response);
    gateway_.opened(stream_->id, stream_, "tester");
    v1::PlayRequest request;
    request.mutable_join()->set_name("Ada");
    stream_->send(request);
  }
  void send(const v1::Command& command) {
    v1::PlayRequest request;
    *request.mutable_command() = command;
    stream_->send(request);
  }
  // Lets a tick's time pass. A client's frames are not in step with the sector's ticks.
  void run_tick() {
    constexpr std::chrono::milliseconds phase{17};
    runtime_.advance(phase);
    driver_.run_until(driver_.time() + world_->calendar.span_of_ticks(1));
    runtime_.advance(tick_period - phase);
  }

  // Where the sector had the player after each tick.
  std::map<Tick, Vec3> track;

 private:
  void submit(SectorRef, std::vector<Command> commands) override {
    for (const Command& command : commands) driver_.submit(command);
  }
  // The one gateway hears everything.
  void forget(SectorRef) override {}
  void adopted(std::shared_ptr<const World>) override {}
  void follow(RecordId) override {}
  void unfollow(RecordId) override {}
  void deliver_mail() {
    for (const MailRow& row : std::exchange(mail_.sent, {})) {
      const Mail login = decode(*world_, row);
      PlayerRecord player = roster_.records.at(login.to_record);
      player.location = start_;
      driver_.admit(player);
      driver_.send(login);
    }
  }

  std::shared_ptr<const World> world_;
  Location start_;
  ManualRuntime runtime_;
  MailBag mail_;
  OpenRoster roster_;
  Driver driver_;
  Gateway gateway_;
  std::shared_ptr<SlowStream> stream_;
};

}  // namespace yonder::test
