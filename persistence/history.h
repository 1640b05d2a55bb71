// The statements on deaths and successions, which the Store and the Archive run on connections of
// their own.
#pragma once

#include "persistence/archive.h"
#include "persistence/connection.h"

namespace yonder {

DeathPage read_deaths(sql::Connection& connection, const DeathQuery& query);
SuccessionPage read_successions(sql::Connection& connection, const SuccessionQuery& query);

std::int64_t remove_old_deaths(sql::Connection& connection, const Retention& retention,
                               GameTime now, std::int64_t limit);

}  // namespace yonder
