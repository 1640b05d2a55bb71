// LiveSectors, by way of the registry's survey and the shards' link ports. While the database is
// away it goes by the last survey.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "persistence/database.h"
#include "server/admin/live/live_sectors.h"
#include "server/admin/live/peers.h"
#include "server/content/current_world.h"
#include "server/runtime/runtime.h"

namespace yonder::admin {

class RoutedSectors final : public LiveSectors {
 public:
  RoutedSectors(const CurrentWorld& world, const Database& database, Peers& peers)
      : world_(world), database_(database), peers_(peers) {}

 private:
  struct Route {
    std::string address;  // empty when it cannot be asked
    std::string obstacle;
  };
  using Routes = std::map<std::string, Route>;
  // One of the two.
  struct Attempt {
    std::optional<std::string> answer;
    std::string obstacle;
  };

  std::string ask_one(const std::string& sector, const Request& request) override;
  std::string ask_holder(RecordId record, const Request& request) override;
  SectorAnswers<std::string> ask_every(const Request& request) override;

  std::shared_ptr<const Routes> routes(Instant::duration oldest);
  std::string insist(const std::function<Attempt(const Routes&)>& attempt);
  Attempt try_sector(const Routes& known, const std::string& sector, link::v1::AskRequest question);
  SectorAnswers<std::string> try_every(const Routes& known, const link::v1::AskRequest& question);

  const CurrentWorld& world_;
  const Database& database_;
  Peers& peers_;
  std::mutex mutex_;
  std::shared_ptr<const Routes> routes_;
  Instant surveyed_at_;
};

}  // namespace yonder::admin
