// Pipes between participants of one process, which any thread may use. All else happens on one
// lane.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "server/link/network.h"
#include "server/runtime/runtime.h"

namespace yonder::test {

class Switchyard {
 public:
  struct Socket : Network {
    Socket(Switchyard& all, std::string own) : yard(all), own_address(std::move(own)) {}

    void listen(Accept accept) override {
      yard.lane_->post([this, accept] { yard.listeners_[own_address] = accept; });
    }
    std::shared_ptr<Pipe> dial(const std::string& address,
                               std::shared_ptr<Receiver> receiver) override {
      const auto end = std::make_shared<End>(*yard.lane_);
      yard.lane_->post([this, address, end, receiver] { yard.connect(end, receiver, address); });
      return end;
    }

    Switchyard& yard;
    std::string own_address;
  };

  explicit Switchyard(Runtime& runtime) : lane_(runtime.make_lane(LaneKind::compute)) {}

  // Once the runtime has stopped. Receivers and their pipes hold each other.
  void shut_down() {
    for (const auto& end : ends_) end->receiver = nullptr;
  }

 private:
  struct End : Pipe, std::enable_shared_from_this<End> {
    explicit End(Lane& of) : lane(of) {}

    void send(std::string message) override {
      lane.post([self = shared_from_this(), message = std::move(message)] {
        if (self->other && self->other->receiver) self->other->receiver->received(message);
      });
    }
    void close() override {
      lane.post([self = shared_from_this()] {
        for (End* end : {self.get(), self->other})
          if (end && end->receiver) std::exchange(end->receiver, nullptr)->closed("it is closed");
      });
    }

    Lane& lane;
    End* other = nullptr;
    std::shared_ptr<Receiver> receiver;
  };

  void connect(const std::shared_ptr<End>& dialler, std::shared_ptr<Receiver> receiver,
               const std::string& address) {
    ends_.push_back(dialler);
    dialler->receiver = std::move(receiver);
    if (!listeners_.contains(address)) {
      dialler->close();
      return;
    }
    const auto listener = ends_.emplace_back(std::make_shared<End>(*lane_));
    listener->other = dialler.get();
    dialler->other = listener.get();
    listener->receiver = listeners_[address](listener, "a gateway");
  }

  std::shared_ptr<Lane> lane_;
  std::map<std::string, Network::Accept> listeners_;
  std::vector<std::shared_ptr<End>> ends_;
};

}  // namespace yonder::test
