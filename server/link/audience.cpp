#include "server/link/audience.h"

#include <string>
#include <utility>

#include "server/link/hall.h"
#include "sim/sector/sector.h"
#include "sim/state/sector_state.h"

namespace yonder {
namespace {

using link::Hall;

class SectorOutlet final : public Outlet {
 public:
  SectorOutlet(std::shared_ptr<Hall> hall, SectorRef sector, std::int64_t epoch)
      : hall_(std::move(hall)),
        world_(hall_->world()),
        sector_(sector),
        epoch_(epoch),
        shares_(*world_) {
    hall_->open({sector_, epoch_});
  }
  ~SectorOutlet() override { hall_->close({sector_, epoch_}, *world_); }

  void publish(Frame frame, const Sector& sector) override {
    News news{.sector = sector_, .epoch = epoch_};
    news.frame = std::make_shared<const Frame>(std::move(frame));
    const Hall::Hearers hearers = hall_->published(news, [&](RecordId player) {
      const auto* character = sector.state().records.find<PlayerRecord>(player);
      return character != nullptr && character->logged_in();
    });
    if (hearers.local) {
      News whole = news;
      if (hearers.local != heard_last_frame_)
        whole.frame = std::make_shared<const Frame>(link::with_every_cell(*news.frame, sector));
      if (!whole.frame->empty()) (*hearers.local)(std::move(whole));
    }
    heard_last_frame_ = hearers.local;
    shares_.send(news, hearers.linked, sector);
  }

  void confirm(Confirmations confirmations) override {
    News news{.sector = sector_, .epoch = epoch_, .confirmations = std::move(confirmations)};
    const Hall::Hearers hearers = hall_->confirmed(news);
    tell(hearers, std::move(news));
  }

  void report(SectorCondition condition) override {
    News news{.sector = sector_, .epoch = epoch_, .condition = condition};
    const Hall::Hearers hearers = hall_->reported(news);
    tell(hearers, std::move(news));
  }

 private:
  void tell(const Hall::Hearers& hearers, News news) const {
    shares_.send(news, hearers.linked);
    if (hearers.local) (*hearers.local)(std::move(news));
  }

  std::shared_ptr<Hall> hall_;
  std::shared_ptr<const World> world_;
  SectorRef sector_;
  std::int64_t epoch_;
  link::Shares shares_;
  std::shared_ptr<const Hall::Hear> heard_last_frame_;
};

// Reads one gateway's messages on the network's thread, so a gateway that sends too much waits.
class GatewayReceiver final : public Receiver {
 public:
  GatewayReceiver(std::shared_ptr<Hall> hall, Inlet& inlet, std::shared_ptr<Pipe> pipe,
                  const std::string& peer)
      : hall_(std::move(hall)), inlet_(inlet), seat_(hall_->seat(std::move(pipe), peer)) {}

  void received(const std::string& message) override {
    try {
      const std::shared_ptr<const World> world = hall_->world();
      link::Orders orders = link::read_orders(*world, message);
      // Commands that a reload has overtaken were for an epoch that is over.
      if (!hall_->obey(seat_, orders) || world != hall_->world()) return;
      // First, since a sector's answer to a later command accepts all that is not yet refused.
      if (!orders.refused.empty()) send_refusals(*world, orders);
      if (!orders.commands.empty())
        inlet_.submit(orders.sector, orders.epoch, std::move(orders.commands));
    } catch (const link::Malformed& error) {
      hall_->refuse(seat_, error.what());
    }
  }

  void closed(const std::string& why) override { hall_->unseat(seat_, why); }

 private:
  void send_refusals(const World& world, const link::Orders& orders) const {
    News news{.sector = orders.sector, .epoch = orders.epoch};
    news.frame = std::make_shared<const Frame>(Frame{.refusals = orders.refused});
    hall_->answer(seat_, world, news);
  }

  std::shared_ptr<Hall> hall_;
  Inlet& inlet_;
  link::SeatId seat_;
};

}  // namespace

Audience::Audience(std::shared_ptr<const World> world, Runtime& runtime)
    : runtime_(runtime), hall_(std::make_shared<Hall>(std::move(world), runtime)) {}

void Audience::start(Inlet& inlet, Network* network) {
  inlet_ = &inlet;
  if (!network) return;
  network->listen([hall = hall_, &inlet](std::shared_ptr<Pipe> pipe, const std::string& peer) {
    return std::make_shared<GatewayReceiver>(hall, inlet, std::move(pipe), peer);
  });
  // Sectors that fill every compute thread must not make their shard seem dead.
  pulse_lane_ = runtime_.make_lane(LaneKind::dedicated);
  pulse();
}

void Audience::pulse() {
  hall_->pulse();
  pulse_lane_->post_at(runtime_.now() + link::pulse_every, [this] { pulse(); });
}

std::unique_ptr<Outlet> Audience::open(SectorRef sector, std::int64_t epoch) {
  return std::make_unique<SectorOutlet>(hall_, sector, epoch);
}

void Audience::adopt(std::shared_ptr<const World> world) {
  hall_->adopt(std::move(world));
}

std::size_t Audience::links() const {
  return hall_->links();
}

std::uint64_t Audience::attach(std::function<void(News)> hear) {
  hall_->attach(std::move(hear));
  return hall_->identity();
}

void Audience::detach() {
  hall_->detach();
}

void Audience::recall(RecordId player) {
  hall_->recall(player);
}

void Audience::submit(SectorRef sector, std::int64_t epoch, std::vector<Command> commands) {
  inlet_.load()->submit(sector, epoch, std::move(commands));
}

}  // namespace yonder
