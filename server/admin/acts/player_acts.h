// The calls of PlayerService.
#pragma once

#include "server/admin/desk.h"
#include "yonder/v1/player_service.pb.h"

namespace yonder::admin {

// In players.cpp.
v1::ListPlayersResponse list_players(const Office& office, const v1::ListPlayersRequest& request);
Pending<v1::KickResponse> kick(const Office& office, const v1::KickRequest& request);
Pending<v1::MuteResponse> mute(const Office& office, const v1::MuteRequest& request);
Pending<v1::UnmuteResponse> unmute(const Office& office, const v1::UnmuteRequest& request);
Pending<v1::AnnounceResponse> announce(const Office& office, const v1::AnnounceRequest& request);

// In logins.cpp.
Pending<v1::BanResponse> ban(const Office& office, const v1::BanRequest& request);
v1::UnbanResponse unban(const Office& office, const v1::UnbanRequest& request);
v1::ListBansResponse list_bans(const Office& office, const v1::ListBansRequest& request);
v1::CloseLoginsResponse close_logins(const Office& office, const v1::CloseLoginsRequest& request);
v1::OpenLoginsResponse open_logins(const Office& office, const v1::OpenLoginsRequest& request);
v1::GetMaintenanceResponse get_maintenance(const Office& office,
                                           const v1::GetMaintenanceRequest& request);

// In grants.cpp.
Pending<v1::GrantItemsResponse> grant_items(const Office& office,
                                            const v1::GrantItemsRequest& request);

}  // namespace yonder::admin
