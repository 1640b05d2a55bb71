#include "tests/cluster/simulation/stream.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "server/gateway/gateway.h"

namespace yonder::cluster {

Time Entrance::cut_off_within(Spell period) const {
  Time total{};
  // Spells are in order of their beginnings.
  for (const Spell& spell : cut_off) {
    const Time until = std::min(spell.until, period.until);
    total += std::max(Time{}, until - std::max(spell.from, period.from));
    period.from = std::max(period.from, until);
  }
  return total;
}

Stream::Stream(Scheduler& scheduler, Entrance& at, Handlers handlers)
    : entrance(at),
      last_heard(scheduler.now()),
      scheduler_(scheduler),
      handlers_(std::move(handlers)),
      latency_(scheduler.between(1ms, 60ms)) {}

void Stream::open(const std::string& name) {
  id_ = entrance.gateway->new_stream_id();
  at_gateway({}, [this, name](Gateway& gateway) { gateway.opened(id_, shared_from_this(), name); });
  v1::PlayRequest request;
  request.mutable_join()->set_name(name);
  transmit(request);
}

std::uint64_t Stream::send(v1::Command command) {
  command.set_sequence(++last_sequence_);
  unanswered.add(last_sequence_, command.id());
  v1::PlayRequest request;
  *request.mutable_command() = std::move(command);
  transmit(request);
  return last_sequence_;
}

void Stream::drop(Time unnoticed) {
  if (!std::exchange(over_, true)) close(latency_ + unnoticed);
}

void Stream::read() {
  if (std::exchange(reading_, true)) throw std::logic_error("a gateway read twice at once");
  at_gateway({}, [this](Gateway& gateway) { hand_over(gateway); });
}

void Stream::write(std::string message) {
  if (!entrance.process.alive()) return;
  scheduler_.trace("to a client", message);
  at_gateway(50us, [this](Gateway& gateway) { gateway.written(id_); });
  scheduler_.after(latency_, nullptr,
                   [this, self = shared_from_this(), bytes = std::move(message)] {
                     if (over_) return;
                     v1::PlayResponse response;
                     if (!response.ParseFromString(bytes))
                       throw std::runtime_error("a response does not decode");
                     last_heard = scheduler_.now();
                     client::apply(response, picture);
                     handlers_.heard(*this, response);
                   });
}

void Stream::end(Ending ending, std::string explanation) {
  if (!entrance.process.alive()) return;
  scheduler_.trace("a stream ends", explanation);
  close(100us);
  scheduler_.after(latency_, nullptr,
                   [this, self = shared_from_this(), ending, why = std::move(explanation)] {
                     if (!std::exchange(over_, true)) handlers_.ended(*this, ending, why);
                   });
}

void Stream::transmit(const v1::PlayRequest& request) {
  on_the_way_.push_back(request.SerializeAsString());
  at_gateway(latency_, [this](Gateway& gateway) {
    ++arrived_;
    hand_over(gateway);
  });
}

void Stream::at_gateway(Time delay, std::function<void(Gateway&)> task) {
  entrance.process.after(delay, [this, self = shared_from_this(), act = std::move(task)] {
    if (!closed_) act(*entrance.gateway);
  });
}

void Stream::hand_over(Gateway& gateway) {
  if (arrived_ == 0 || !std::exchange(reading_, false)) return;
  --arrived_;
  gateway.received(id_, std::move(on_the_way_.front()));
  on_the_way_.pop_front();
}

void Stream::close(Time delay) {
  at_gateway(delay, [this](Gateway& gateway) {
    closed_ = true;
    gateway.closed(id_);
  });
}

}  // namespace yonder::cluster
