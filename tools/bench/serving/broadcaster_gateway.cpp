#include <grpcpp/impl/service_type.h>

#include <thread>

#include "persistence/child_process.h"
#include "server/edge/game_service.h"
#include "server/edge/grpc_listener.h"
#include "server/runtime/asio_runtime.h"
#include "tools/bench/serving/broadcaster.h"

namespace yonder::bench::serving {
namespace {

// All that lies behind the gateway. It confirms each login at once, and takes no commands.
class Backdrop final : public Store, public Roster, public ShardLink {
 public:
  Backdrop(const Parade& parade, const World& world) : parade_(parade), world_(world) {}

  std::vector<CharacterEntry> characters_of(const std::string& account) override {
    return {{.id = parade_.id_of(std::stoi(account)), .account = account, .name = account}};
  }
  Obstacles obstacles_for(const std::string& /*account*/) override { return {}; }
  bool send(const MailRow& row) override {
    const Mail mail = decode(world_, row);
    PlayerRecord player = new_player(world_, std::to_string(mail.to_record.value));
    player.id = mail.to_record;
    player.login = 1;
    player.ticket = std::get<Login>(mail.message).ticket;
    gateway->confirm({.characters = {player}});
    return true;
  }

  void submit(SectorRef, std::vector<Command>) override {}
  void follow(RecordId) override {}
  void unfollow(RecordId) override {}
  void forget(SectorRef) override {}
  void adopted(std::shared_ptr<const World>) override {}

  std::optional<CharacterEntry> named(const std::string&) override { refuse(); }
  std::int64_t earlier_bearers(const std::string&) override { refuse(); }
  Enrolment enrol(const std::string&, std::int32_t, const Row&, const MailRow&) override {
    refuse();
  }
  std::optional<StoredSector> load(const Lease&, std::span<const Row>) override { refuse(); }
  CommitResult commit(const Commit&) override { refuse(); }
  std::vector<std::string> sectors_with_mail(ShardId) override { refuse(); }
  std::vector<MailRow> read_mail(const std::string&, std::span<const MailId>,
                                 std::size_t) override {
    refuse();
  }
  DeathPage deaths(const DeathQuery&) override { refuse(); }
  std::int64_t prune_deaths(const Retention&, GameTime, std::int64_t) override { refuse(); }

  GatewayLink* gateway = nullptr;

 private:
  [[noreturn]] static void refuse() { throw StoreRefused("the benchmark takes only logins by id"); }

  const Parade& parade_;
  const World& world_;
};

class GatewayBroadcaster final : public Broadcaster {
 public:
  GatewayBroadcaster(const Parade& parade, std::shared_ptr<const World> world,
                     const GatewayLimits& limits)
      : clients_(parade.players()),
        backdrop_(parade, *world),
        gateway_(std::move(world), runtime_, backdrop_, backdrop_, backdrop_, limits) {
    backdrop_.gateway = &gateway_;
    gateway_.accept_streams(true);
    listener_.emplace(address_, security::Port::game, guard_,
                      std::vector<rpc::NamedService>{
                          {"yonder.v1.GameService", make_game_service(gateway_, guard_)}});
  }

  ~GatewayBroadcaster() override {
    gateway_.end_streams();
    wait_until([this] { return gateway_.open_streams() == 0; }, std::chrono::minutes(1));
    listener_.reset();
    runtime_.stop();
  }

  std::string address() const override { return to_string(address_); }
  std::int64_t joined() const override { return static_cast<std::int64_t>(gateway_.logged_in()); }

  void publish(Frame frame) override {
    owed_ = sent_ + clients_;
    gateway_.publish(std::make_shared<const Frame>(std::move(frame)));
  }

  bool caught_up() const override {
    sent_ = gateway_.figures().messages_sent;
    return sent_ >= owed_;
  }

 private:
  std::uint64_t clients_;
  mutable std::uint64_t sent_ = 0;
  std::uint64_t owed_ = 0;
  AsioRuntime runtime_{std::max(2, static_cast<int>(std::thread::hardware_concurrency())), 1};
  Backdrop backdrop_;
  Gateway gateway_;
  security::Guard guard_;
  Address address_{"127.0.0.1", 0};
  std::optional<GrpcListener> listener_;
};

}  // namespace

std::unique_ptr<Broadcaster> open_gateway(const Parade& parade, std::shared_ptr<const World> world,
                                          const GatewayLimits& limits) {
  return std::make_unique<GatewayBroadcaster>(parade, std::move(world), limits);
}

}  // namespace yonder::bench::serving
