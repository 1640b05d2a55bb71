#include "tests/cluster/simulation/wires.h"

#include <deque>
#include <optional>
#include <utility>

namespace yonder::cluster {

class Wires::Socket : public Network {
 public:
  Socket(Wires& wires, Process& process) : wires_(wires), process_(process) {}

  void listen(Accept accept) override {
    if (process_.alive()) wires_.listeners_[process_.name] = {&process_, std::move(accept)};
  }
  std::shared_ptr<Pipe> dial(const std::string& address,
                             std::shared_ptr<Receiver> receiver) override {
    return wires_.dial(process_, address, std::move(receiver));
  }

 private:
  Wires& wires_;
  Process& process_;
};

class Wires::End : public Pipe, public std::enable_shared_from_this<End> {
 public:
  // Nothing stands for the end of the pipe.
  using Message = std::optional<std::string>;

  End(Wires& wires, Process& at, std::string to)
      : process(at), address(std::move(to)), wires_(wires) {}

  void send(std::string message) override {
    if (!sending_ || !process.alive()) return;
    wires_.scheduler_.trace("to a link", message);
    transmit(std::move(message));
  }

  void close() override {
    if (!process.alive()) return;
    hang_up();
    tell_closed({}, "this end closed it");
  }

  void hang_up() {
    if (std::exchange(sending_, false)) transmit(std::nullopt);
  }

  void connect_to(const std::shared_ptr<End>& other) {
    peer = other;
    for (Message& message : std::exchange(early_, {})) transmit(std::move(message));
  }

  void sever() {
    sending_ = false;
    incoming_.clear();
  }

  void tell_closed(Time delay, std::string why) {
    process.after(delay, [this, self = shared_from_this(), reason = std::move(why)] {
      sever();
      if (const auto last = std::exchange(receiver, nullptr)) last->closed(reason);
    });
  }

  Process& process;
  const std::string address;  // of the other end
  std::optional<std::weak_ptr<End>> peer;
  std::shared_ptr<Receiver> receiver;  // until it has been told of the close

 private:
  void transmit(Message message) {
    if (!peer) {
      early_.push_back(std::move(message));
    } else if (const auto other = peer->lock(); other && other->process.alive()) {
      const Time now = wires_.scheduler_.now();
      last_arrival_ = std::max(last_arrival_, now + wires_.delay(process.name, address));
      other->incoming_.push_back(std::move(message));
      other->process.after(last_arrival_ - now, [other] { other->deliver(); });
    }
  }

  void deliver() {
    if (incoming_.empty() || !receiver) return;
    const Message message = std::move(incoming_.front());
    incoming_.pop_front();
    if (message)
      receiver->received(*message);
    else
      tell_closed({}, "the other end closed it");
  }

  Wires& wires_;
  bool sending_ = true;
  Time last_arrival_{};
  std::vector<Message> early_;  // sent before it was connected
  std::deque<Message> incoming_;
};

std::unique_ptr<Network> Wires::plug(Process& process) {
  return std::make_unique<Socket>(*this, process);
}

void Wires::unplug(const Process& process, bool silently) {
  listeners_.erase(process.name);
  for (const auto& end : ends_) {
    if (&end->process != &process) continue;
    if (!silently) end->hang_up();
    end->receiver = nullptr;
  }
}

void Wires::hold_up(const Process& from, const Process& to, Time time) {
  Time& until = held_until_[{from.name, to.name}];
  until = std::max(until, scheduler_.now() + time);
}

bool Wires::break_a_pipe() {
  std::erase_if(ends_, [](const auto& end) { return !end->receiver; });
  if (ends_.empty()) return false;
  const std::shared_ptr<End> one = scheduler_.one_of(ends_);
  for (const auto& end : {one, one->peer ? one->peer->lock() : nullptr}) {
    if (!end) continue;
    end->sever();
    end->tell_closed(scheduler_.between(0s, scheduler_.chance(0.7) ? 10ms : 2s), "it broke");
  }
  return true;
}

std::shared_ptr<Pipe> Wires::dial(Process& from, const std::string& address,
                                  std::shared_ptr<Receiver> receiver) {
  auto end = std::make_shared<End>(*this, from, address);
  if (!from.alive()) return end;
  end->receiver = std::move(receiver);
  ends_.push_back(end);
  const Time there = delay(from.name, address);
  scheduler_.after(there + delay(address, from.name), nullptr, [this, end] { connect(end); });
  return end;
}

void Wires::connect(const std::shared_ptr<End>& dialler) {
  const auto listener = listeners_.find(dialler->address);
  if (listener == listeners_.end()) {
    dialler->tell_closed({}, "the connection was refused");
    return;
  }
  Process& host = *listener->second.process;
  host.after({}, [this, dialler, &host, accept = listener->second.accept] {
    const auto end = std::make_shared<End>(*this, host, dialler->process.name);
    ends_.push_back(end);
    end->connect_to(dialler);
    end->receiver = accept(end, dialler->process.name);
    dialler->connect_to(end);
  });
}

Time Wires::delay(const std::string& from, const std::string& to) {
  const auto held = held_until_.find({from, to});
  const Time wait = held == held_until_.end() ? Time{} : held->second - scheduler_.now();
  return std::max(wait, Time{}) + scheduler_.between(50us, longest_delay);
}

}  // namespace yonder::cluster
