#include "server/admin/acts/player_acts.h"
#include "server/admin/admin_service.h"
#include "yonder/v1/player_service.grpc.pb.h"

namespace yonder::admin {
namespace {

class PlayerService final : public v1::PlayerService::CallbackService {
 public:
  explicit PlayerService(Desk& desk) : desk_(desk) {}

  Reactor* ListPlayers(Context*, const v1::ListPlayersRequest* request,
                       v1::ListPlayersResponse* response) override {
    return desk_.answer(*request, response, list_players);
  }
  Reactor* Kick(Context* context, const v1::KickRequest* request,
                v1::KickResponse* response) override {
    return desk_.act(*context, *request, response, kick);
  }
  Reactor* Mute(Context* context, const v1::MuteRequest* request,
                v1::MuteResponse* response) override {
    return desk_.act(*context, *request, response, mute);
  }
  Reactor* Unmute(Context* context, const v1::UnmuteRequest* request,
                  v1::UnmuteResponse* response) override {
    return desk_.act(*context, *request, response, unmute);
  }
  Reactor* Announce(Context* context, const v1::AnnounceRequest* request,
                    v1::AnnounceResponse* response) override {
    return desk_.act(*context, *request, response, announce);
  }
  Reactor* Ban(Context* context, const v1::BanRequest* request,
               v1::BanResponse* response) override {
    return desk_.act(*context, *request, response, ban);
  }
  Reactor* Unban(Context* context, const v1::UnbanRequest* request,
                 v1::UnbanResponse* response) override {
    return desk_.act(*context, *request, response, unban);
  }
  Reactor* ListBans(Context*, const v1::ListBansRequest* request,
                    v1::ListBansResponse* response) override {
    return desk_.answer(*request, response, list_bans);
  }
  Reactor* CloseLogins(Context* context, const v1::CloseLoginsRequest* request,
                       v1::CloseLoginsResponse* response) override {
    return desk_.act(*context, *request, response, close_logins);
  }
  Reactor* OpenLogins(Context* context, const v1::OpenLoginsRequest* request,
                      v1::OpenLoginsResponse* response) override {
    return desk_.act(*context, *request, response, open_logins);
  }
  Reactor* GetMaintenance(Context*, const v1::GetMaintenanceRequest* request,
                          v1::GetMaintenanceResponse* response) override {
    return desk_.answer(*request, response, get_maintenance);
  }
  Reactor* GrantItems(Context* context, const v1::GrantItemsRequest* request,
                      v1::GrantItemsResponse* response) override {
    return desk_.act(*context, *request, response, grant_items);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_player_service(Desk& desk) {
  return {v1::PlayerService::service_full_name(), std::make_shared<PlayerService>(desk)};
}

}  // namespace yonder::admin
