#include "server/admin/administration.h"

#include "server/admin/desk.h"
#include "server/admin/live/routed_sectors.h"
#include "server/admin/services.h"
#include "server/runtime/asio_runtime.h"

namespace yonder::admin {
namespace {

// They mostly wait, for the database or for a shard.
constexpr int admin_threads = 12;

}  // namespace

struct Administration::Parts {
  Parts(const CurrentWorld& world, const Database& database, const Answerer& answerer,
        const security::Guard& guard, const AdministrationSettings& settings)
      : peers(guard, answerer, settings.own_link_address),
        sectors(world, database, peers),
        desk({world, database, sectors, settings.world_folder, settings.dev}, runtime, guard) {}
  ~Parts() { runtime.stop(); }

  AsioRuntime runtime{1, admin_threads};
  Peers peers;
  RoutedSectors sectors;
  Desk desk;
};

Administration::Administration(const CurrentWorld& world, const Database& database,
                               const Answerer& answerer, const security::Guard& guard,
                               const AdministrationSettings& settings)
    : parts_(std::make_unique<Parts>(world, database, answerer, guard, settings)) {}

Administration::~Administration() = default;

std::vector<rpc::NamedService> Administration::make_services(Reloader& reloader) {
  return admin::make_services(parts_->desk, reloader);
}

}  // namespace yonder::admin
